package slurm

import (
	"cmp"
	_ "embed" // for the script
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/rl2048/rl2048/internal/sys/shell"
)

// defaultArraySize fits Slurm's default MaxArraySize of 1001.
const defaultArraySize = 1000

// logPattern names Slurm's own log of a job.
const logPattern = "slurm-%A_%a.out"

//go:embed job.sh.tmpl
var scriptTemplate string

// Batch is a command to run once for each of many folders, on a file system that the nodes share.
type Batch struct {
	Settings
	// Name tells the batch's jobs from all others of the user. It must need no quoting.
	Name string
	// Dir is the absolute path of a folder for the scripts and Slurm's logs.
	Dir string
	// Command gets a folder as its last argument. At SIGTERM it must save and exit with status 143.
	Command []string
	Folders []string
	// WorkDir is where Command runs, and LogName is the file in each folder that gets its output.
	WorkDir, LogName string
	// Cores and Bytes are what one job needs. Settings.Memory goes before Bytes.
	Cores int
	Bytes int64
}

// Scripts returns a script for each job array, without asking the cluster for its limit on their size.
func (b Batch) Scripts() ([]string, error) {
	var scripts []string
	for _, array := range b.arrays() {
		script, err := array.script()
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script)
	}
	return scripts, nil
}

// arrays splits the batch into one for each job array.
func (b Batch) arrays() (arrays []Batch) {
	for folders := range slices.Chunk(b.Folders, cmp.Or(b.ArraySize, defaultArraySize)) {
		array := b
		array.Folders = folders
		arrays = append(arrays, array)
	}
	return arrays
}

func (b Batch) script() (string, error) {
	script, err := template.New("").Funcs(template.FuncMap{"quote": shell.Word}).Parse(scriptTemplate)
	if err != nil {
		return "", err
	}
	// They hold no path, because sbatch has its own ideas about quotes and percent signs in a directive.
	var directives []string
	for _, o := range b.options(logPattern) {
		directives = append(directives, o.directive())
	}
	b.Command = append([]string{b.program()}, b.Command[1:]...)
	var text strings.Builder
	err = script.Execute(&text, struct {
		Batch
		Directives []string
	}{b, directives})
	return text.String(), err
}

// options returns all the options of sbatch for one array, whose logs go to output.
func (b Batch) options(output string) []option {
	array := fmt.Sprint("0-", len(b.Folders)-1)
	if b.Parallel > 0 {
		array += fmt.Sprint("%", b.Parallel)
	}
	options := []option{
		{"--job-name", b.Name}, {"--array", array}, {"--nodes", "1"}, {"--ntasks", "1"}, {"--cpus-per-task", strconv.Itoa(b.Cores)},
		{"--requeue", ""}, {"--signal", fmt.Sprint("B:USR1@", int(b.Grace.Seconds()))}, {"--output", output}, {"--open-mode", "append"},
	}
	var minutes string
	if b.Time > 0 {
		minutes = fmt.Sprintf("%.0f", math.Ceil(time.Duration(b.Time).Minutes()))
	}
	for _, o := range []option{{"--mem", b.memory()}, {"--time", minutes}, {"--partition", string(b.Partition)}, {"--account", string(b.Account)}} {
		if o.value != "" {
			options = append(options, o)
		}
	}
	return slices.DeleteFunc(append(options, b.Options...), func(o option) bool { return o.name == "--quiet" }) // it would hide the job's id
}

// memory returns the value of --mem, or nothing if the jobs are not to have that option.
func (b Batch) memory() string {
	inOptions := slices.ContainsFunc(b.Options, func(o option) bool { return o.name == "--mem" || strings.HasPrefix(o.name, "--mem-per-") })
	inEnvironment := cmp.Or(os.Getenv("SBATCH_MEM_PER_NODE"), os.Getenv("SBATCH_MEM_PER_CPU"), os.Getenv("SBATCH_MEM_PER_GPU")) != ""
	if b.Memory == noMemory || inOptions || b.Memory == 0 && inEnvironment {
		return ""
	}
	return fmt.Sprint(cmp.Or(int64(b.Memory), b.Bytes>>20+1), "M")
}
