package sweep

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

// input is a file that training reads. A config gives only its name, which says nothing of its content.
type input struct {
	key, name string
	isModel   bool
}

func inputsOf(recipe *config.Recipe) []input {
	inputs := []input{{"network.from", recipe.Network.From, true}}
	for _, step := range recipe.Plan {
		inputs = append(inputs, input{"train.neural.teacher", step.Train.Neural.Teacher, true}, input{"train.starts.file", step.Train.Starts.File, false})
	}
	return slices.DeleteFunc(inputs, func(in input) bool { return in.name == "" })
}

// digest returns the SHA-256 of the content, or nothing if that cannot be read, which training will explain.
func (in input) digest() string {
	path := in.name
	if in.isModel {
		file, err := model.Find(in.name, models.FS())
		if err != nil {
			return ""
		}
		defer file.Close()
		if path = file.Name; !isRegular(path) { // a shipped model
			data, _ := file.Bytes() // they are in memory
			return digestOf(bytes.NewReader(data))
		}
	}
	if !isRegular(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	return digestOf(file)
}

func digestOf(content io.Reader) string {
	hash := sha256.New()
	if _, err := io.Copy(hash, content); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// digests holds the digest of each input by its name.
type digests map[string]string

// read adds the inputs that it lacks.
func (d digests) read(inputs []input) digests {
	for _, in := range inputs {
		if _, known := d[in.name]; !known {
			d[in.name] = in.digest()
		}
	}
	return d
}

// agree takes from other what d does not know of the inputs, and returns the first input of which they know different things.
func (d digests) agree(other digests, inputs []input) (changed input, agreed bool) {
	for _, in := range inputs {
		if ours, theirs := d[in.name], other[in.name]; ours == "" {
			d[in.name] = theirs
		} else if theirs != "" && theirs != ours {
			return in, false
		}
	}
	return input{}, true
}

// checkInputs refuses to train from other files than the job was planned with. It records those that were missing then.
func (j *job) checkInputs(folder string, inputs []input) error {
	if len(inputs) == 0 {
		return nil
	}
	now := digests{}.read(inputs)
	if in, agreed := now.agree(j.Inputs, inputs); !agreed {
		return fault.Inputf("%s (%s) has changed since the sweep began: put it back, or choose another --out", in.name, in.key)
	}
	j.Inputs = now
	return writeJSON(filepath.Join(folder, jobFile), j)
}

// Inputs returns a text that is the same for two runs of sweeps if they read files of the same content.
func Inputs(folder string) string {
	planned, err := readJSON[job](filepath.Join(folder, jobFile))
	if err != nil || len(planned.Inputs) == 0 {
		return ""
	}
	return fmt.Sprint(planned.Inputs)
}
