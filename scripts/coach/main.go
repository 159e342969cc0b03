// Command coach measures the tables of docs/coach.md for the shipped models as they are now, and writes them there.
// With a flag it only prints them. Run it from the root of the repository.
//
//	go run ./scripts/coach fit      # fits the skill levels on validation games, and writes them into the source
//	go run ./scripts/coach          # all tables, on test games
//	go run ./scripts/coach skill    # one table: costs, accuracy or skill
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/stats"
)

var (
	ctx        = context.Background()
	validation = flag.Bool("validation", false, "play validation games, as when choosing the grades' limits")
	judge      = flag.String("agent", "", "the `agent` that judges, in place of the shipped models")
)

var coach = sync.OnceValue(func() *eval.Coach {
	if *judge == "" {
		return eval.NewCoach(nil, eval.DefaultSearch(ctx))
	}
	return eval.NewCoach(must(eval.Open(*judge)), eval.DefaultSearch(ctx))
})

func main() {
	log.SetFlags(0)
	flag.Parse()
	tables := map[string]func(){"fit": fitSkill, "costs": costTable, "accuracy": accuracyTable, "skill": skillTable}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"costs", "accuracy", "skill"}
	}
	for _, name := range names {
		if tables[name] == nil {
			log.Fatalf("%q is none of fit, costs, accuracy and skill", name)
		}
		table.Reset()
		tables[name]()
		fmt.Println(&table)
		if headings, _, found := strings.Cut(table.String(), "\n"); found && flag.NFlag() == 0 {
			rewrite("docs/coach.md", `()`+regexp.QuoteMeta(headings)+`\n(\|.*\n)*`, table.String())
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// playerOf opens an agent, which stays open until the program ends.
func playerOf(name string) eval.Player {
	return must(must(eval.Open(name)).Player(board.Standard(), eval.DefaultSearch(ctx)))
}

// rewrite puts a text in the place of what follows a pattern's first group in a file.
func rewrite(path, pattern, text string) {
	source, place := must(os.ReadFile(path)), regexp.MustCompile(pattern)
	if !place.Match(source) {
		log.Fatalf("%s has no %s", path, pattern)
	}
	if err := os.WriteFile(path, place.ReplaceAll(source, []byte("${1}"+text)), 0o666); err != nil {
		log.Fatal(err)
	}
	log.Print("Wrote ", path)
}

var table strings.Builder

// heading starts a Markdown table whose first columns hold text, and the others numbers.
func heading(texts int, columns ...string) {
	fmt.Fprintf(&table, "| %s |\n|%s%s\n", strings.Join(columns, " | "), strings.Repeat("---|", texts), strings.Repeat("--:|", len(columns)-texts))
}

func row(format string, args ...any) { human.Printer.Fprintf(&table, "| "+format+" |\n", args...) }

// rate writes a share in percent, with its 95% interval.
func rate(count, of int64, decimals int) string {
	interval := stats.Wilson(count, of)
	return fmt.Sprintf("%.[1]*[2]f%% (%.[1]*[3]f to %.[1]*[4]f)", decimals, 100*float64(count)/float64(of), 100*interval[0], 100*interval[1])
}
