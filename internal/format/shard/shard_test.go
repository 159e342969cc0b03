package shard

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// compare plays short games with two baselines, and leaves out the times.
func compare(t testing.TB, options eval.Options) *eval.Result {
	t.Helper()
	agents, err := eval.OpenAll("random", "greedy")
	if err != nil {
		t.Fatal(err)
	}
	players, err := agents.Players(oracle.Small(3, 3, 64), search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := eval.Compare(context.Background(), players, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range result.Entries {
		entry.Tally.Seconds, entry.Tally.WorkerSeconds = 0, 0
	}
	return result
}

// shardTexts returns what each shard of an evaluation prints.
func shardTexts(t testing.TB, games, count int64, change func(*Shard)) (texts []string) {
	t.Helper()
	for index := range count {
		part, options := Part{index + 1, count}, eval.Options{Seed: 3}
		options.First, options.Games = part.Span(games)
		result := compare(t, options)
		report := Report{Report: result.Report()}
		report.Shard = &Shard{Version: Version, Part: part, Games: games, Program: "v1", Fingerprints: []string{"a", "b"}, Result: result}
		if change != nil {
			change(report.Shard)
		}
		text, err := json.Marshal(report)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text)+"\n")
	}
	return texts
}

// merge reads the texts as the files a, b, c and so on.
func merge(texts ...string) (*eval.Result, error) {
	var merger Merger
	for i, text := range texts {
		if err := merger.Read(string(rune('a'+i)), strings.NewReader(text)); err != nil {
			return nil, err
		}
	}
	return merger.Result()
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	for _, c := range [][2]int64{{200, 1}, {200, 7}, {3, 5}} {
		texts := shardTexts(t, c[0], c[1], nil)
		slices.Reverse(texts)
		merged, err := merge(texts...)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := merged.Report(), compare(t, eval.Options{Seed: 3, Games: c[0]}).Report(); !reflect.DeepEqual(got, want) {
			t.Errorf("%d games in %d shards give\n%+v\nwant\n%+v", c[0], c[1], got, want)
		}
	}
	if first, games := (Part{MaxShards, MaxShards}).Span(eval.MaxGames); first+games != eval.MaxGames || games != eval.MaxGames/MaxShards {
		t.Errorf("the last shard at the limits has %d games from %d", games, first)
	}
}

func TestShardFilesAsPeopleSaveThem(t *testing.T) {
	texts := shardTexts(t, 20, 2, nil)
	want, _ := merge(texts...)
	var indented bytes.Buffer
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(texts[1])
	if err != nil || json.Indent(&indented, []byte(texts[1]), "", " ") != nil {
		t.Fatal("cannot make the files")
	}
	for name, files := range map[string][]string{
		"joined":            {"\ufeff" + texts[0] + "\ufeff" + texts[1]},
		"UTF-16":            {texts[0], utf16},
		"indented, CRLF":    {texts[0], strings.ReplaceAll(indented.String(), "\n", "\r\n")},
		"a scheduler's log": {texts[0], "loading modules\n 50% 5 of 10 games, 5s left\n" + texts[1] + "done"},
	} {
		if got, err := merge(files...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: another result, or %v", name, err)
		}
	}
}

func TestWrongShardsAreRefused(t *testing.T) {
	good := shardTexts(t, 20, 3, nil)
	check := func(want string, texts ...string) {
		t.Helper()
		if _, err := merge(texts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	check("only 1 of 3 shards are given; missing: 1, 3", good[1])
	check("missing: 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, ...", shardTexts(t, 1, 30, nil)[0])
	check("d: shard 2/3 is given twice: it is also in b", good[0], good[1], good[2], good[1])
	check("b: it is not of the same evaluation as a: its number of shards is 4, not 3", good[0], shardTexts(t, 20, 4, nil)[1])
	check("its number of games is 21, not 20", good[0], shardTexts(t, 21, 3, nil)[1])
	check("b: it holds no shard", good[0], "")
	check("b: it is cut short", good[0], good[1][:len(good[1])-20])
	check("b: it is not a shard", good[0], `{"agents":[]}`)
	check("b: it is damaged", good[0], strings.Replace(good[1], `"index":2`, `"index":"2"`, 1))

	for _, c := range []struct {
		want   string
		change func(*Shard)
	}{
		{"its seed is 4, not 3", func(s *Shard) { s.Result.Seed++ }},
		{"its --until-win is true", func(s *Shard) { s.Result.UntilWin = true }},
		{"chance of a 4 0.2", func(s *Shard) { s.Result.Rules.FourChance = 0.2 }},
		{`list of agents is ["greedy" "random"]`, func(s *Shard) { slices.Reverse(s.Result.Entries) }},
		{`greedy has depth "2"`, func(s *Shard) { s.Result.Entries[1].Depth = "2" }},
		{"greedy has other weights or settings", func(s *Shard) { s.Fingerprints[1] = "c" }},
		{`version of rl2048 is "v2"`, func(s *Shard) { s.Program = "v2" }},
		{"its format is version 3", func(s *Shard) { s.Version = Version + 1 }},
		{"there is no shard 0/3", func(s *Shard) { s.Index = 0 }},
		{"stopped after 4 of its 7 games", func(s *Shard) { s.Result = compare(t, eval.Options{Seed: 3, Games: 4}) }},
		{"do not add up", func(s *Shard) { s.Result = compare(t, eval.Options{Seed: 3, Games: 8}) }},
		{"do not add up", func(s *Shard) { s.Result.Entries[0].Tally.Wins++ }},
		{"do not add up", func(s *Shard) { s.Result.Entries[0].Tally.Scores[4]++ }},
		{"do not add up", func(s *Shard) { s.Result.Entries[1].Tally = nil }},
		{"do not add up", func(s *Shard) { s.Result.Pairs[0].Split++ }},
		{"do not add up", func(s *Shard) { s.Result.Pairs[0].Squares = nil }},
		{"do not add up", func(s *Shard) { s.Result.Pairs = nil }},
		{"do not add up", func(s *Shard) { s.Result = nil }},
	} {
		check(c.want, good[0], shardTexts(t, 20, 3, c.change)[1], good[2])
	}
}

func TestParsePart(t *testing.T) {
	if part, err := ParsePart("08 / 010"); part != (Part{8, 10}) || err != nil {
		t.Errorf("a padded part is %v, %v", part, err)
	}
	for _, text := range []string{"", "2", "/4", "0/4", "5/4", "1/0", "-1/4", "1/2/3", "1.5/4", "1/1000001"} {
		if _, err := ParsePart(text); err == nil {
			t.Errorf("%q is taken for a part", text)
		}
	}
}

// FuzzMerge checks that any text is either refused as input, or gives a report that can be printed.
func FuzzMerge(f *testing.F) {
	whole := strings.Join(shardTexts(f, 4, 2, nil), "")
	f.Add(whole)
	for _, text := range mutate.Texts([]string{whole}, 500) {
		f.Add(text)
	}
	f.Add(`{"shard":{"version":1,"index":1,"count":1,"games":1,"result":{"entries":[{}]}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var merger Merger
		if err := merger.Read("f", strings.NewReader(text)); err != nil {
			if !fault.IsInput(err) {
				t.Fatalf("%v is not an input error", err)
			}
			return
		}
		if result, err := merger.Result(); err == nil {
			var out strings.Builder
			report := result.Report()
			if json.NewEncoder(&out).Encode(report) != nil || report.WriteTable(&out) != nil || report.WriteCSV(&out) != nil {
				t.Fatal("the report cannot be printed")
			}
		}
	})
}
