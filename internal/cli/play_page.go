package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/internal/sys/shell"
	"github.com/rl2048/rl2048/internal/web"
	"github.com/rl2048/rl2048/models"
)

// largestDownload is the size above which a served page asks the API rather than fetch the model.
const largestDownload = 64 << 20

// describePage returns the page of an agent. If the browser cannot play it, withheld says why.
func describePage(agent *eval.Agent, api web.API, options search.Options, flags *playFlags) (page web.Page, withheld error) {
	// A public page should not show where its model lay.
	page = web.Page{Agent: filepath.Base(agent.Name), Rules: api.Rules, Depth: options.Depth, Labels: splitLabels(flags.labels)}
	if !agent.Trained() {
		return page, errors.New("it is a baseline, and a browser plays only models")
	}
	legs := agent.Legs()
	switch {
	case len(legs) == 1:
		return describeModel(page, eval.Leg{Name: agent.Name, Model: agent.Model}, api, options, flags)
	case len(legs) > 2 || legs[1].From != 0 || agent.Name != legs[0].Name+"+"+legs[1].Name:
		return page, errors.New("a browser plays only a relay of two models that change at the win, without settings")
	}
	first, firstErr := describeModel(page, legs[0], api, options, flags)
	second, secondErr := describeModel(page, legs[1], api, options, flags)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return page, err
	}
	second.AfterWin, second.Fetch = true, func() []byte { return second.Model }
	first.Others = []web.Page{second}
	return first, nil
}

// describeModel completes the page for one model.
func describeModel(page web.Page, leg eval.Leg, api web.API, options search.Options, flags *playFlags) (_ web.Page, withheld error) {
	page.Agent, page.Objective, page.LargestTile = filepath.Base(leg.Name), leg.Model.Objective(), leg.Model.LargestTile()
	if page.Depth == 0 && leg.Model.Kind() != models.KindNTuple {
		page.Depth = 1 // auto can take a neural network many seconds for a move
	}
	file, err := model.Find(leg.Name, models.FS())
	if err != nil { // the model has just been loaded, so the rest of the name is settings
		return page, errors.New("a browser takes no settings in a model's name; use --depth")
	}
	defer file.Close()
	if page.MaxDepth = api.MaxDepth; file.Shipped {
		page.Shipped = leg.Name
	}
	switch {
	case file.Resumable():
		return page, fmt.Errorf("it is a checkpoint; first run `rl2048 export %s --out agent.safetensors --dtype i8`", shell.Word(leg.Name))
	case options.Cutoff != search.DefaultCutoff || options.Downgrade != 0:
		return page, errors.New("a browser has no cutoff or downgrading to set")
	case file.Size > largestDownload && flags.out == "":
		return page, errors.New("it is too large to download")
	}
	page.Model, err = file.Bytes()
	return page, err
}

// otherModels returns the shipped models that a page has a use for beside its own agent.
func otherModels(page web.Page, shipped fs.FS) (others []web.Page, err error) {
	for _, name := range model.Judges {
		outline, err := model.OutlineShipped(shipped, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue // this build does not ship it
		} else if err != nil {
			return nil, err
		}
		other := web.Page{Agent: name, Rules: outline.Rules, Objective: outline.Objective, LargestTile: outline.LargestTile, MaxDepth: search.MaxDepth}
		other.Fetch = func() []byte {
			data, _ := fs.ReadFile(shipped, name+model.Extension) // its header has been read
			return data
		}
		sameSize := other.Rules.Rows == page.Rules.Rows && other.Rules.Columns == page.Rules.Columns
		switch {
		case name == model.ForScore: // it is large, so it goes only where it takes over
			if other.AfterWin = true; page.Shipped == model.ForWins && page.Others == nil {
				others = append(others, other)
			}
		case page.Objective == nil || !sameSize: // a baseline is no judge, so its page needs a model for reviews
			others = append(others, other)
		}
	}
	return others, nil
}

// newSite returns the files of a page and of its other models.
func newSite(page web.Page) (web.Site, error) {
	shipped, err := otherModels(page, models.FS())
	if err != nil {
		return nil, err
	}
	page.Others = append(page.Others, shipped...)
	return web.NewSite(page)
}

// splitLabels splits a list at its line breaks, or at its commas if it is one line.
func splitLabels(text string) []string {
	text = strings.TrimRight(textfile.String([]byte(text)), " \t\r\n")
	if text == "" {
		return nil
	}
	separator := ","
	if strings.Contains(text, "\n") {
		separator = "\n"
	}
	labels := strings.Split(text, separator)
	for i := range labels {
		labels[i] = strings.TrimSpace(labels[i])
	}
	return labels
}

// askedSettings lists the keys of settings.json that the command's flags set.
func askedSettings(cmd *cobra.Command) (keys []string) {
	for flag, key := range map[string]string{
		"labels": "labels", "depth": "depth", "goal": "rules", "four-chance": "rules", "spawns": "rules", "rows": "rules", "columns": "rules",
	} {
		if cmd.Flags().Changed(flag) {
			keys = append(keys, key)
		}
	}
	return keys
}

func writePage(cmd *cobra.Command, page web.Page, withheld error, folder string) error {
	if folder == "" {
		return fault.Inputf("--out must name a folder")
	}
	if withheld != nil {
		return fault.Inputf("%s cannot go on a static page: %w", page.Agent, withheld)
	}
	site, err := newSite(page)
	if err != nil {
		return err
	}
	edits, err := site.KeepEdits(folder, askedSettings(cmd))
	if err != nil {
		return err
	}
	size, err := site.Write(folder)
	if err != nil {
		return err
	}
	if edits.Kept != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Kept from the earlier settings.json: %s.\n", strings.Join(edits.Kept, ", "))
	}
	if edits.Replaced != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Set anew in settings.json: %s. The earlier file is settings.json.bak.\n", strings.Join(edits.Replaced, ", "))
	}
	if len(page.Model) > largestDownload {
		fmt.Fprintln(cmd.ErrOrStderr(), "Every visitor downloads the model: `rl2048 export --dtype i8` makes it smaller.")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote the play page to %s: %s. Any static web server can host it.\n", folder, bigmem.Size(size))
	return err
}
