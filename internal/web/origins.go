package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/rs/cors"

	"github.com/rl2048/rl2048/internal/fault"
)

const anyOrigin = "*"

// Origins lists the other sites whose pages may use the server.
type Origins []string

// ParseOrigins checks origins as users give them, and spells them as browsers do.
func ParseOrigins(texts []string) (Origins, error) {
	var origins Origins
	for _, text := range texts {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/"))
		if origin != anyOrigin && origin != "null" {
			u, err := url.Parse(origin)
			if err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
				return nil, fault.Inputf("%.100q is not an origin: give one such as http://localhost:5173, without a path, or *", text)
			}
			origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

func (o Origins) allow(origin string) bool {
	return slices.Contains(o, origin) || slices.Contains(o, anyOrigin)
}

// guard refuses the pages of other sites, and tells browsers about those that are allowed.
// CORS alone would hide the answer from such a page, but still let it start searches.
func (o Origins) guard(next http.Handler, loopback bool) http.Handler {
	next = cors.New(cors.Options{AllowOriginFunc: o.allow, AllowedHeaders: []string{"*"}, MaxAge: 600}).Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch origin := r.Header.Get("Origin"); {
		case loopback && !o.knowsHost(r.Host):
			writeError(w, http.StatusForbidden, fmt.Errorf("%.100q is not a name of this server: see --allow-origin", r.Host))
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host && !o.allow(origin):
			writeError(w, http.StatusForbidden, fmt.Errorf("pages from %.100q may not use this server: see --allow-origin", origin))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost keeps another site from passing for this one by pointing its own name at loopback.
func (o Origins) knowsHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if _, err := netip.ParseAddr(name); err == nil || name == "" || strings.HasSuffix("."+name, ".localhost") {
		return true
	}
	return slices.ContainsFunc(o, func(origin string) bool {
		u, err := url.Parse(origin)
		return origin == anyOrigin || err == nil && u.Hostname() == name
	})
}
