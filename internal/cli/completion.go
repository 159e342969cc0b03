package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/models"
)

// completionExamples shows, for each shell, how to load its script.
var completionExamples = map[string]string{
	"bash":       "  source <(rl2048 completion bash)",
	"zsh":        "  source <(rl2048 completion zsh)",
	"fish":       "  rl2048 completion fish | source",
	"powershell": "  rl2048 completion powershell | Out-String | Invoke-Expression",
}

// addCompletion adds the command that writes a shell's script, and tells it
// the built-in names that each command takes, by the placeholder in its usage.
func addCompletion(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		for placeholder, names := range map[string][]string{"CONFIG": configs.Names(), "MODEL": models.Names(), "AGENT": player.Names()} {
			if strings.Contains(cmd.Use, placeholder) {
				cmd.ValidArgsFunction = completeFrom(names, cobra.ShellCompDirectiveDefault)
			}
		}
	}
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // it has just been added
	completion.Example = completionExamples["bash"]
	// Without a body of its own, it would answer an unknown shell with its help and exit status 0.
	completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	for _, shell := range completion.Commands() {
		shell.Example = completionExamples[shell.Name()]
	}
}

// completeSetting completes the key of a --set.
func completeSetting() cobra.CompletionFunc {
	var keys []string
	for _, key := range yamlfile.Keys[config.Config]() {
		if !strings.Contains(key, ".N.") {
			keys = append(keys, key+"=")
		}
	}
	return completeFrom(keys, cobra.ShellCompDirectiveNoSpace|cobra.ShellCompDirectiveNoFileComp)
}

// completeFrom offers only the words that fit, because shells turn to files when there are none.
func completeFrom(words []string, directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (fitting []string, _ cobra.ShellCompDirective) {
		for _, word := range words {
			if strings.HasPrefix(word, typed) {
				fitting = append(fitting, word)
			}
		}
		return fitting, directive
	}
}
