// Command coach prints the tables of docs/coach.md, for the shipped models as they are now.
//
//	go run ./scripts/coach          # all tables, on test games
//	go run ./scripts/coach fit      # the numbers behind skill, on validation games
//	go run ./scripts/coach skill    # one table: skill, risk, costs or grades
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/stats"
)

var (
	ctx        = context.Background()
	validation = flag.Bool("validation", false, "play validation games, as when choosing the grades' limits")
	scoreModel = flag.String("score-model", "tdl.safetensors", "the `model` whose grades in points are measured; it is left out if it is missing")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	tables := map[string]func(){"fit": fitSkill, "skill": skillTable, "risk": riskTable, "costs": costTable, "grades": gradeTable}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"costs", "grades", "risk", "skill"}
	}
	for _, name := range names {
		if tables[name] == nil {
			log.Fatalf("%q is none of fit, skill, risk, costs and grades", name)
		}
		tables[name]()
		fmt.Println()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// playerOf opens an agent, which stays open until the program ends.
func playerOf(name string, rules board.Rules) eval.Player {
	return must(must(eval.Open(name)).Player(rules, eval.DefaultSearch(ctx)))
}

// heading starts a Markdown table whose first columns hold text, and the others numbers.
func heading(texts int, columns ...string) {
	fmt.Printf("| %s |\n|%s%s\n", strings.Join(columns, " | "), strings.Repeat("---|", texts), strings.Repeat("--:|", len(columns)-texts))
}

func row(format string, args ...any) { human.Printer.Printf("| "+format+" |\n", args...) }

// rate writes a share in percent, with its 95% interval.
func rate(count, of int64, decimals int) string {
	interval := stats.Wilson(count, of)
	return fmt.Sprintf("%.[1]*[2]f%% (%.[1]*[3]f to %.[1]*[4]f)", decimals, 100*float64(count)/float64(of), 100*interval[0], 100*interval[1])
}
