// Package slurm runs one command for each of many arguments as Slurm job
// arrays. Scheduling is Slurm's: this only writes scripts, submits them and waits.
package slurm

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Settings are the slurm section of a sweep file. What is unset is left to the cluster.
type Settings struct {
	Partition word      `yaml:"partition"`
	Account   word      `yaml:"account"`
	Time      timeLimit `yaml:"time"`
	Memory    megabytes `yaml:"memory"`
	// Parallel limits the jobs that run at once.
	Parallel int `yaml:"parallel" min:"0"`
	// Grace is how long before its time limit a job is told to save.
	Grace time.Duration `yaml:"grace"`
	// Requeues limits how often a job puts itself back in the queue.
	Requeues  int      `yaml:"requeues" min:"0"`
	ArraySize int      `yaml:"array_size" min:"0"`
	Options   []option `yaml:"options"`
}

// Default returns the settings that a file need not mention.
func Default() Settings { return Settings{Grace: time.Minute, Requeues: 100} }

// CheckGrace reports whether the grace period fits Slurm's range and the time limit.
func (s *Settings) CheckGrace() error {
	if s.Grace < time.Second || s.Grace > math.MaxUint16*time.Second {
		return fmt.Errorf("%s is out of range: it must be from 1s to 18h", s.Grace)
	}
	if limit := time.Duration(s.Time); limit != 0 && limit <= s.Grace {
		return fmt.Errorf("a job is told to save %s before its end, so slurm.time must be longer than that, not %s", s.Grace, limit)
	}
	return nil
}

// word is a name that needs no quoting in a directive.
type word string

var wordPattern = regexp.MustCompile(`^[\pL\pN_.,:+@/-]*$`)

// FromNode refuses what could change the meaning of a script.
func (w *word) FromNode(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode || !wordPattern.MatchString(node.Value) {
		return fmt.Errorf("%.40q is not a name: use letters, digits and _ . , : + @ / -", node.Value)
	}
	*w = word(node.Value)
	return nil
}

// option is a long option of sbatch. A flag has no value.
type option struct{ name, value string }

// argument writes the option for a command line.
func (o option) argument() string {
	if o.value == "" {
		return o.name
	}
	return o.name + "=" + o.value
}

// directive writes the option for a script.
func (o option) directive() string {
	if wordPattern.MatchString(strings.ReplaceAll(o.value, "%", "")) {
		return o.argument()
	}
	return o.name + `="` + o.value + `"`
}

func (o option) namesClusters() bool { return o.name == "--clusters" || o.name == "--cluster" }

var optionPattern = regexp.MustCompile(`^(--[a-z][a-z0-9-]*)(?:[= ]([^"\\]+))?$`)

// FromNode reads --name or --name=value.
func (o *option) FromNode(node *yaml.Node) error {
	match := optionPattern.FindStringSubmatch(node.Value)
	if match == nil || strings.ContainsFunc(node.Value, unicode.IsControl) {
		return fmt.Errorf("%.40q is not a long option of sbatch, such as --qos=low, on one line and without quotes or backslashes", node.Value)
	}
	*o = option{match[1], match[2]}
	for _, reserved := range []string{"--array", "--job-name", "--signal", "--wrap"} {
		if strings.HasPrefix(reserved, o.name) { // sbatch takes abbreviations
			return fmt.Errorf("the sweep cannot work if %s is changed", reserved)
		}
	}
	return nil
}

// megabytes is an amount of memory in Slurm's unit, 2^20 bytes.
type megabytes int64

// noMemory leaves the amount to the cluster.
const noMemory megabytes = -1

var memoryPattern = regexp.MustCompile(`(?i)^(\d{1,9}(?:\.\d+)?) ?(?:([MGT])(?:i?B)?)?$`)

// FromNode reads 500M, 4G, 1.5 GB or none. A bare number is megabytes, as in Slurm.
func (m *megabytes) FromNode(node *yaml.Node) error {
	if strings.EqualFold(node.Value, "none") {
		*m = noMemory
		return nil
	}
	match := memoryPattern.FindStringSubmatch(strings.TrimSpace(node.Value))
	if match == nil {
		return fmt.Errorf("%.40q is not an amount of memory such as 500M or 1.5G, or none", node.Value)
	}
	amount, err := strconv.ParseFloat(match[1], 64)
	*m = megabytes(math.Ceil(amount * map[string]float64{"": 1, "M": 1, "G": 1 << 10, "T": 1 << 20}[strings.ToUpper(match[2])]))
	return err
}

// timeLimit is how long a job may run before it is requeued.
type timeLimit time.Duration

var (
	withDays    = regexp.MustCompile(`^(\d{1,4})-(\d{1,2})(?::(\d{1,2}))?(?::(\d{1,2}))?$`)
	withoutUnit = regexp.MustCompile(`^[\d_.]+$`)
)

// FromNode reads a duration as a config has it, or Slurm's 2-12:00:00.
func (t *timeLimit) FromNode(node *yaml.Node) error {
	if match := withDays.FindStringSubmatch(node.Value); match != nil {
		*t = 0
		for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
			count, _ := strconv.Atoi(match[i+1]) // a part that is left out is 0
			*t += timeLimit(time.Duration(count) * unit)
		}
		return nil
	}
	if node.Value != "0" && withoutUnit.MatchString(node.Value) {
		return errors.New("a bare number is minutes to Slurm but seconds in a config: give a unit, as in 90m")
	}
	if yamlfile.Decode(new(yamlfile.Decoder), "", node, (*time.Duration)(t)) != nil {
		return fmt.Errorf("%.40q is not a time limit such as 90m, 04:00:00 or 2-00:00:00", node.Value)
	}
	return nil
}
