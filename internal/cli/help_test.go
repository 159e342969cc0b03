package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

var (
	// A command ends where the shell takes over: at a pipe, a redirection or a comment.
	commandLine = regexp.MustCompile(`(?m)(?:^ *(?:\$ )?|[(|&] *)(?:rl2048|go run \./cmd/rl2048) ((?:'[^']*'|"[^"]*"|\\\n|\$\([^)]*\)|[^\n'"|<>#)&;])*)`)
	shellWords  = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"\\])+`)
)

// checkCommands makes sure that the program would accept the usage of each command in a text.
func checkCommands(t *testing.T, place, text string) (count int) {
	t.Helper()
	for _, match := range commandLine.FindAllStringSubmatch(text, -1) {
		count++
		var words []string
		line := match[1]
		if strings.Contains(text, line+">") { // the 2 of "2>" is no argument
			line = strings.TrimSuffix(line, " 2")
		}
		for _, word := range shellWords.FindAllString(line, -1) {
			words = append(words, strings.NewReplacer(`"`, "", "'", "").Replace(word))
		}
		if err := checkUsage(words); err != nil && !strings.Contains(match[1], "$") {
			t.Errorf("%s: rl2048 %s: %v", place, match[1], err)
		}
	}
	return count
}

func checkUsage(words []string) error {
	cmd, rest, err := newRoot().Find(words)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if err := cmd.ParseFlags(rest); err != nil || cmd.Flags().Changed("help") {
		return err
	}
	if sets, _ := cmd.Flags().GetStringArray("set"); cmd.Name() == "train" {
		overlays, err := config.Assignments(sets)
		settings := config.Default()
		for _, overlay := range overlays {
			// An item of a list exists only once the file is read.
			if err == nil && !regexp.MustCompile(`\.\d`).MatchString(overlay.Node.Content[0].Value) {
				err = yamlfile.Decode(new(yamlfile.Decoder), overlay.Source, overlay.Node, &settings)
			}
		}
		if err != nil {
			return err
		}
	}
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestEveryHelpHasExamplesThatParse(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !cmd.Hidden && (checkCommands(t, cmd.CommandPath()+" --help", cmd.Example) == 0 || !strings.Contains(cmd.Example, cmd.CommandPath())) {
			t.Errorf("%s --help has no example", cmd.CommandPath())
		}
		for _, below := range cmd.Commands() {
			visit(below)
		}
	}
	visit(newRoot())
}
