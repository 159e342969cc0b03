package slurm

import (
	"cmp"
	_ "embed" // for the script
	"fmt"
	"math"
	"slices"
	"strings"
	"text/template"
	"time"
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
	script, err := template.New("").Funcs(template.FuncMap{"quote": quote}).Parse(scriptTemplate)
	if err != nil {
		return nil, err
	}
	var scripts []string
	for folders := range slices.Chunk(b.Folders, cmp.Or(b.ArraySize, defaultArraySize)) {
		array := b
		array.Folders = folders
		var text strings.Builder
		if err := script.Execute(&text, struct {
			Batch
			Directives []string
		}{array, array.directives()}); err != nil {
			return nil, err
		}
		scripts = append(scripts, text.String())
	}
	return scripts, nil
}

// directives holds no path, because sbatch has its own ideas about quotes and percent signs in them.
func (b Batch) directives() []string {
	array := fmt.Sprint("--array=0-", len(b.Folders)-1)
	if b.Parallel > 0 {
		array += fmt.Sprint("%", b.Parallel)
	}
	lines := []string{
		"--job-name=" + b.Name, array, "--nodes=1", "--ntasks=1", fmt.Sprint("--cpus-per-task=", b.Cores),
		"--requeue", fmt.Sprint("--signal=B:USR1@", int(b.Grace.Seconds())), "--output=" + logPattern, "--open-mode=append",
	}
	if !slices.ContainsFunc(b.Options, func(o option) bool { return strings.HasPrefix(string(o), "--mem-per-") }) { // Slurm refuses both
		lines = append(lines, fmt.Sprintf("--mem=%dM", cmp.Or(int64(b.Memory), b.Bytes>>20+1)))
	}
	if b.Time > 0 {
		lines = append(lines, fmt.Sprintf("--time=%.0f", math.Ceil(time.Duration(b.Time).Minutes())))
	}
	if b.Partition != "" {
		lines = append(lines, "--partition="+string(b.Partition))
	}
	if b.Account != "" {
		lines = append(lines, "--account="+string(b.Account))
	}
	for _, o := range b.Options {
		lines = append(lines, string(o))
	}
	return lines
}

// quote makes text one word for bash, on one line.
func quote(text string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "\n", `'$'\n''`, "\r", `'$'\r''`).Replace(text) + "'"
}
