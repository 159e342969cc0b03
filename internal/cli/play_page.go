package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/internal/sys/shell"
	"github.com/rl2048/rl2048/internal/web"
	"github.com/rl2048/rl2048/models"
)

// largestDownload is the size above which a served page asks the API rather than fetch the model.
const largestDownload = 64 << 20

// describePage returns the page of an agent. If the browser cannot play it, withheld says why.
func describePage(agent *player.Agent, api web.API, options search.Options, flags *playFlags) (page web.Page, withheld error) {
	// A public page should not show where its model lay.
	page = web.Page{Agent: filepath.Base(agent.Name), Rules: api.Rules, Depth: options.Depth, Labels: splitLabels(flags.labels)}
	page.NoJudge = agent.Name != "optimal" // until it proves to be a model without settings
	if !agent.Trained() {
		return page, errors.New("it is a baseline, and a browser plays only models")
	}
	legs := agent.Legs()
	switch {
	case len(legs) == 1:
		return describeModel(page, player.Leg{Name: agent.Name, Model: agent.Model}, api, options, flags)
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
func describeModel(page web.Page, leg player.Leg, api web.API, options search.Options, flags *playFlags) (_ web.Page, withheld error) {
	page.Agent = filepath.Base(leg.Name)
	if page.Depth == 0 && leg.Model.Kind() != model.KindNTuple {
		page.Depth = 1 // auto can take a neural network many seconds for a move
	}
	file, err := model.Find(leg.Name, models.FS())
	if err != nil { // the model has just been loaded, so the rest of the name is settings
		return page, errors.New("a browser takes no settings in a model's name; use --depth")
	}
	defer file.Close()
	page.MaxDepth, page.NoJudge = api.MaxDepth, false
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

// otherModels returns the shipped models that a page has a use for beside its own agent, which reads tiles up to largestTile.
func otherModels(page web.Page, agent string, largestTile int, shipped []player.ShippedModel) (others []web.Page) {
	for i, s := range shipped {
		other := web.Page{Agent: s.Name, Rules: s.Rules, MaxDepth: search.MaxDepth, AfterWin: i > 0 && shipped[i-1].UntilWin}
		other.Fetch = func() []byte {
			data, _ := models.File(s.Name)
			return data
		}
		var wanted bool
		switch {
		case other.AfterWin: // it is large, so it goes only with the model that it takes over from
			wanted = agent == shipped[i-1].Name
		case s.Rules.Rows != page.Rules.Rows || s.Rules.Columns != page.Rules.Columns:
			wanted = true
		default:
			wanted = page.NoJudge || largestTile < min(s.LargestTile, page.Rules.LargestPossible())
		}
		if wanted {
			others = append(others, other)
		}
	}
	return others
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

func writePage(cmd *cobra.Command, page web.Page, withheld error, folder string) error {
	if folder == "" {
		return fault.Inputf("--out must name a folder")
	}
	if withheld != nil {
		return fault.Inputf("%s cannot go on a static page: %w", page.Agent, withheld)
	}
	site, err := web.NewSite(page)
	if err != nil {
		return err
	}
	edited, err := site.KeepSettings(folder)
	if err != nil {
		return err
	}
	size, err := site.Write(folder)
	if err != nil {
		return err
	}
	if edited != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Your settings.json is kept. It goes before the model and the flags for: %s.\n", strings.Join(edited, ", "))
	}
	if len(page.Model) > largestDownload {
		fmt.Fprintln(cmd.ErrOrStderr(), "Every visitor downloads the model: `rl2048 export --dtype i8` makes it smaller.")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote the play page to %s: %s. Any static web server can host it.\n", folder, bigmem.Size(size))
	return err
}
