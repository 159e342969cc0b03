package convert

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/tdl2048"
)

// ImportOptions are the flags of `rl2048 import`, which say what a file of TDL2048+ does not.
type ImportOptions struct {
	// Tables is "shared" or "unshared". With "" or "auto", trial games decide.
	Tables string
	// Stages holds the thresholds that TDL2048+ got after -@.
	Stages []int
}

// Import writes a model file at path from the weights of TDL2048+ or TDL2048-Demo, or from a model that
// Python's safetensors has saved again. It describes the network, and may have a note for the user.
func Import(source, path string, options ImportOptions) (network, note string, err error) {
	if err := model.CheckModelTarget(path, source); err != nil {
		return "", "", err
	}
	load := loadPeerWeights
	if safetensors.IsFile(source) {
		load = loadEditedModel
	}
	m, note, err := load(source, options)
	if err != nil {
		return "", "", err
	}
	defer m.Close()
	return m.Network.Summary(), note, m.Save(path, model.F32)
}

func loadEditedModel(path string, options ImportOptions) (m *model.Contents, note string, err error) {
	if options.Tables != "" || options.Stages != nil {
		return nil, "", fault.Inputf("%s describes its own network, so it takes neither --tables nor --stages", path)
	}
	m, edited, err := model.LoadEdited(path)
	if edited {
		note = "Its checksum does not fit, so the weights are taken as edited: damage to them cannot be seen."
	}
	return m, note, err
}

func loadPeerWeights(path string, options ImportOptions) (m *model.Contents, note string, err error) {
	sharing, stages := cmp.Or(tdl2048.Sharing(options.Tables), tdl2048.Auto), options.Stages
	if !slices.Contains([]tdl2048.Sharing{tdl2048.Auto, tdl2048.Shared, tdl2048.Unshared}, sharing) {
		return nil, "", fault.Inputf("--tables is %.20q: it must be shared, unshared or auto", sharing)
	}
	if len(stages) > 0 && stages[0] == 0 {
		stages = stages[1:]
	}
	if m, err = tdl2048.Load(path, tdl2048.Options{Sharing: sharing, Stages: stages}); err != nil || sharing != tdl2048.Auto {
		return m, "", err
	}
	if network, _ := m.Network.(model.NTuple); !network.Shape().Symmetric {
		return m, "By trial games, some or all tables belong to their own cells alone, so those are read as unshared.", nil
	}
	return m, "By trial games, the board's images share the tables, so they are read as shared.", nil
}
