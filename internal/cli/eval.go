package cli

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/external"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/shard"
	"github.com/rl2048/rl2048/internal/recorder"
)

const defaultGames = 1000

type evalFlags struct {
	games, seed, workers int64
	maxMoves             int64
	untilWin, onlyLost   bool
	shard, record        string
	format               formatFlags
	search               searchFlags
	rules                ruleFlags
	exec                 execFlags
}

func init() { commands = append(commands, newEvalCommand) }

func newEvalCommand() *cobra.Command {
	flags := &evalFlags{games: defaultGames, seed: eval.DefaultSeed}
	cmd := &cobra.Command{
		Use:   "eval AGENT...",
		Short: "Play seeded games and compare agents",
		Long: `Play the same seeded games with each agent, and rank them. AGENT is a model file,
a run folder, a shipped model or a baseline; 'rl2048 agents' lists the last two.
Settings for one agent follow its name, as in default:depth=2.

Ctrl-C prints the result of the games so far.`,
		Example: `  rl2048 eval default winfirst greedy random
  rl2048 eval default:depth=2 expectimax mcts:simulations=50 --games 100 --until-win
  rl2048 eval runs/quick --games 100k --until-win --record lost.jsonl --only-lost
  rl2048 eval greedy --exec "python3 my_agent.py" --games 100
  rl2048 eval default --depth auto --games 1M --shard 2/8 > shard-2.json`,
		Args: flags.exec.checkArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return evaluate(cmd, args, flags) },
	}
	addCount(cmd, &flags.games, "games", 1, eval.MaxGames, "games for each agent")
	addCount(cmd, &flags.seed, "seed", 0, math.MaxInt64, "picks the games")
	addCount(cmd, &flags.workers, "workers", 0, 1024, "threads; 0 is one for each core")
	addCount(cmd, &flags.maxMoves, "max-moves", 1, math.MaxInt64, "cut a game short after this many moves (default: 1M, or the goal tile if that is more)")
	cmd.Flags().BoolVar(&flags.untilWin, "until-win", false, "end each game at the goal tile")
	cmd.Flags().StringVar(&flags.record, "record", "", "keep the games in this `file`, for replay")
	cmd.Flags().BoolVar(&flags.onlyLost, "only-lost", false, "record only the games that were lost")
	cmd.Flags().StringVar(&flags.shard, "shard", "", "play part `I/N` of the games, from 1/N to N/N, and print JSON for 'rl2048 merge'")
	flags.exec.add(cmd)
	flags.format.add(cmd)
	flags.search.add(cmd)
	flags.rules.add(cmd)
	return cmd
}

func evaluate(cmd *cobra.Command, names []string, flags *evalFlags) error {
	part, err := flags.check(cmd)
	if err != nil {
		return err
	}
	defer flags.exec.watch(cmd)()
	searching, err := flags.search.options(cmd)
	if err != nil {
		return err
	}
	agents, err := eval.OpenAll(names...)
	if err != nil {
		return err
	}
	defer agents.Close()
	rules, err := flags.rules.over(cmd, agents.Rules())
	if err != nil {
		return err
	}
	players, err := agents.Players(rules, searching)
	if err != nil {
		return err
	}
	players = append(players, flags.exec.players(cmd, rules)...)
	printNotes(cmd, agents.Notes(rules, searching)...)

	options := eval.Options{Seed: uint64(flags.seed), Workers: int(flags.workers), UntilWin: flags.untilWin, MoveLimit: flags.maxMoves}
	options.First, options.Games = part.Span(flags.games)
	result, playErr := flags.play(cmd, players, options)
	if result == nil {
		return playErr
	}
	for i, entry := range result.Entries {
		printNotes(cmd, players[i].TileNote(entry.Tally.Largest))
	}
	if !cmd.Flags().Changed("shard") {
		return errors.Join(playErr, flags.format.print(cmd, result.Report()))
	}
	played := &shard.Shard{Version: shard.VersionOf(result), Part: part, Games: flags.games, Program: programVersion(), Result: result}
	for _, agent := range agents {
		fingerprint, err := agent.Fingerprint(searching)
		if err != nil {
			return err
		}
		played.Fingerprints = append(played.Fingerprints, fingerprint)
	}
	played.Fingerprints = append(played.Fingerprints, flags.exec.fingerprints()...)
	return errors.Join(playErr, printJSON(cmd, shard.Report{Report: result.Report(), Shard: played}))
}

// check refuses flags that do not go together, and returns the part of the games to play.
func (f *evalFlags) check(cmd *cobra.Command) (shard.Part, error) {
	given, whole := cmd.Flags().Changed, shard.Part{Index: 1, Count: 1}
	switch {
	case f.record == "" && (f.onlyLost || given("record")):
		return whole, fault.Inputf("recording needs a file: give --record FILE")
	case !given("shard"):
		return whole, nil
	case f.format.csv:
		return whole, fault.Inputf("a shard is printed as JSON: give --csv to 'rl2048 merge' instead")
	}
	part, err := shard.ParsePart(f.shard)
	if err != nil {
		return part, fault.Inputf("--shard: %w", err)
	}
	return part, nil
}

// play plays the games, and records them if asked to. The result is nil unless there is one to print.
func (f *evalFlags) play(cmd *cobra.Command, players []eval.Player, options eval.Options) (*eval.Result, error) {
	compare := func(players []eval.Player, options eval.Options) (*eval.Result, error) {
		return compareInView(cmd.Context(), players, options)
	}
	keep := recorder.Recorder{
		Path: f.record, OnlyLost: f.onlyLost, Note: func(text string) { printNotes(cmd, text) },
		Done: func(games int) { cmd.PrintErr(human.Printer.Sprintf("Games recorded in %s: %d\n", f.record, games)) },
	}
	return keep.Play(compare, players, options)
}

func interrupted(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) && !errors.Is(err, external.ErrFailed)
}
