package ownfile

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
)

func picture(t *testing.T, width int) string {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewRGBA(image.Rect(0, 0, width, 200))); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestAnOutputReplacesOnlyItsOwnKind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := Check(path, Model); err != nil {
		t.Errorf("a new path gives %v", err)
	}
	for content, own := range map[string]Kind{
		"\xc3\xa9\x00\x00\x00\x00\x00\x00" + `{"__metadata__":{"crc32":"`: Model, // its length happens to be UTF-8
		"\x08\x00\x00\x00\x00\x00\x00\x00" + `{"weight":{}}`:              {},
		"\x00\x04\x00\x00\x00\x04":                                        Weights,
		"\x08\x07\x12\x06rl2048":                                          ONNX,
		"\x08\x07\x12\x07pytorch, from rl2048":                            {},
		`{"board":[2,0],"values":[`:                                       Vectors,
		"\ufeff" + `{"version":1,"agent":"me"`:                            Recording,
		`{"version":1,"name":"x"}`:                                        {},
		"<title>game: rl2048 analysis</title>":                            Review,
		`<meta name="generator" content="rl2048">`:                        PlayPage,
		"name: best\nseed: 1\nworkers: 2\n":                               Summary,
		"seed: 1\nname: mine\nworkers: 2\n":                               {},
		picture(t, 1920):                                                  Report,
		picture(t, 1921):                                                  {},
	} {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, kind := range []Kind{Model, Weights, ONNX, Vectors, Recording, Review, PlayPage, Summary, Report} {
			if err := Check(path, kind); (err == nil) != (kind == own) || err != nil && !fault.IsInput(err) {
				t.Errorf("%.30q as %s gives %v", content, kind.name, err)
			}
		}
	}
}
