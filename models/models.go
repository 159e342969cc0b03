// Package models loads, plays and saves trained agents.
//
// A [Model] is a network together with the rules and the objective that it was
// trained for. [Load] reads one from a file, a run folder or the shipped models,
// each of which has a card in this package's folder. [FromNTuple] makes one of a
// network that you trained yourself. What [Model.Save] writes is a file for the
// rl2048 program and for the clients. Package convert has the other formats.
package models

import (
	"embed"
	"io/fs"

	"github.com/rl2048/rl2048/internal/format/model"
)

//go:embed *.safetensors
var files embed.FS

// FS holds the files of the shipped models, each as NAME.safetensors.
func FS() fs.FS { return files }

// File returns the safetensors file of a shipped model.
func File(name string) (data []byte, found bool) {
	data, err := files.ReadFile(name + model.Extension)
	return data, err == nil
}

// Names lists the shipped models.
func Names() []string { return model.Names(files) }
