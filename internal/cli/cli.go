// Package cli is the command line: one file for each command, each a thin layer over other packages.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
)

// The exit statuses, beside 0 and those of signals.
const (
	exitFailed = 1
	exitUsage  = 2
)

// commands holds the maker of each command; the command's own file adds it.
var commands []func() *cobra.Command

// Main runs the program and returns its exit status.
func Main() int {
	ctx := watchSignals(context.Background())
	root := newRoot()
	// Whatever fails before a command's own code runs is wrong usage.
	began := false
	beforeRunning(root, func() { began = true })
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "rl2048:", err)
	var stopped signalError
	switch {
	case errors.As(err, &stopped):
		return stopped.status()
	case !began:
		fmt.Fprintf(os.Stderr, "Usage: %s\nRun '%s --help' for more.\n", usageLine(command), command.CommandPath())
		return exitUsage
	case fault.IsInput(err):
		return exitUsage
	}
	return exitFailed
}

func usageLine(command *cobra.Command) string {
	if command.HasSubCommands() {
		return command.CommandPath() + " COMMAND"
	}
	return command.UseLine()
}

// beforeRunning makes a command, and all below it, call note once their arguments and flags are accepted.
func beforeRunning(command *cobra.Command, note func()) {
	if body := command.RunE; body != nil {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			note()
			return body(cmd, args)
		}
	}
	for _, below := range command.Commands() {
		beforeRunning(below, note)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "rl2048",
		Short: "Train, evaluate and export agents for the game 2048",
		Example: `  rl2048 train quick
  rl2048 eval runs/quick greedy random
  rl2048 export runs/quick --out agent.safetensors --dtype i8`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	addCompletion(root)
	addHelp(root)
	return root
}

// addHelp adds cobra's help command, and makes an unknown topic wrong usage.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it has just been added
	help.Example = "  rl2048 help train"
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}
