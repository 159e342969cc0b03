package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// Submit queues the batch, which must have no jobs in the queue, and returns the ids of its job arrays.
func (b Batch) Submit(ctx context.Context) (ids []string, err error) {
	clusters := b.wantedClusters()
	limit, err := arrayLimit(ctx, clusters)
	if err != nil {
		return nil, err
	}
	b.ArraySize = min(limit, cmp.Or(b.ArraySize, defaultArraySize))
	if err := os.MkdirAll(b.Dir, 0o777); err != nil {
		return nil, err
	}
	if err := cmp.Or(b.keepProgram(), b.recordClusters(clusters)); err != nil {
		return nil, err
	}
	for i, array := range b.arrays() {
		var after []string
		if i > 0 && b.Parallel > 0 { // Slurm limits each array alone, so they take turns
			after = []string{"--dependency=afterany:" + ids[i-1]}
		}
		id, chosen, err := array.submitArray(ctx, fmt.Sprintf("array-%d.sh", i+1), clusters, after)
		if err != nil {
			return ids, err
		}
		// The later arrays follow the first, because a job can only wait for one on its own cluster.
		ids, clusters = append(ids, id), cmp.Or(chosen, clusters)
		if err := b.recordClusters(clusters); err != nil {
			return ids, err
		}
	}
	return ids, nil
}

// jobID finds the answer of sbatch --parsable among the lines that a site's wrapper adds.
var jobID = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?\s*$`)

func (b Batch) submitArray(ctx context.Context, name, clusters string, more []string) (id, cluster string, err error) {
	script, scriptErr := b.script()
	output, outputErr := outputPattern(b.Dir)
	if err := cmp.Or(scriptErr, outputErr); err != nil {
		return "", "", err
	}
	if err := atomicfile.WriteBytes(filepath.Join(b.Dir, name), []byte(script)); err != nil {
		return "", "", err
	}
	// SBATCH_* variables override a script's directives but not the command line, so it repeats them.
	args := []string{"--parsable"}
	for _, o := range b.options(output) {
		if !o.namesClusters() {
			args = append(args, o.argument())
		}
	}
	reply, err := call(ctx, b.Dir, clusters, "sbatch", append(append(args, more...), name)...)
	if memory := b.memory(); err != nil && memory != "" && ctx.Err() == nil {
		return "", "", fmt.Errorf("%w\n(The jobs ask for --mem=%s. If this cluster refuses that option, set slurm.memory to none.)", err, memory)
	} else if err != nil {
		return "", "", err
	}
	answers := jobID.FindAllStringSubmatch(reply, -1)
	if answers == nil {
		return "", "", fmt.Errorf("sbatch named no job, but said %.200q; if it queued any, the same command finds them", strings.TrimSpace(reply))
	}
	last := answers[len(answers)-1]
	return last[1], last[2], nil
}

// outputPattern keeps Slurm from reading the folder's path as a pattern, which would fail every job at its start.
func outputPattern(dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	switch {
	case strings.Contains(dir, `\`): // it turns patterns off, and every job would have the same log
		return "/dev/null", err
	case strings.Contains(dir, "%"):
		return strings.ReplaceAll(dir, "%", "%%") + "/" + logPattern, err
	}
	return logPattern, err
}

// MaxArraySize bounds the indices, which start at 0, and max_array_tasks their number.
var arrayLimits = regexp.MustCompile(`(?:MaxArraySize|max_array_tasks) *= *(\d+)`)

// arrayLimit returns the size of array that all the clusters allow.
func arrayLimit(ctx context.Context, clusters string) (int, error) {
	if clusters == "all" { // scontrol takes one name at a time, so the local cluster stands for them
		clusters = ""
	}
	limit := defaultArraySize
	for cluster := range strings.SplitSeq(clusters, ",") {
		settings, err := call(ctx, "", cluster, "scontrol", "show", "config")
		if err != nil {
			return 0, err
		}
		for _, match := range arrayLimits.FindAllStringSubmatch(settings, -1) {
			if size, err := strconv.Atoi(match[1]); err == nil {
				limit = min(limit, size)
			}
		}
	}
	if limit == 0 {
		return 0, errors.New("this cluster has job arrays switched off: its MaxArraySize is 0")
	}
	return limit, nil
}
