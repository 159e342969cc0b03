package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
)

// call runs one of Slurm's programs in a folder and returns its output. With no clusters it addresses the local one.
func call(ctx context.Context, dir, clusters, program string, args ...string) (string, error) {
	if clusters != "" {
		args = append([]string{"--clusters=" + clusters}, args...)
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	command.Env = slices.DeleteFunc(command.Environ(), misleads)
	output, err := command.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return string(output), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", fault.Inputf("Slurm's %s is not on PATH: run this on a cluster's login node, or add --dry-run to see the script", program)
	case errors.As(err, &exit) && len(exit.Stderr) > 0:
		return "", fmt.Errorf("%s failed: %s", program, strings.TrimSpace(string(exit.Stderr)))
	}
	return "", fmt.Errorf("%s failed: %w", program, err)
}

// clusterVariables choose the cluster for sbatch. The later goes before the earlier.
var clusterVariables = []string{"SBATCH_CLUSTERS", "SLURM_CLUSTERS"}

// misleads tells the variables that would hide jobs from squeue, send a call to another cluster, or keep sbatch from returning.
func misleads(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "SQUEUE_") || name == "SBATCH_WAIT" || slices.Contains(clusterVariables, name)
}

// wantedClusters returns the clusters that the settings or the environment name, as --clusters takes them.
func (s *Settings) wantedClusters() (clusters string) {
	for _, name := range clusterVariables {
		if value := os.Getenv(name); value != "" {
			clusters = value
		}
	}
	for _, o := range s.Options {
		if o.namesClusters() {
			clusters = o.value
		}
	}
	return clusters
}
