package bridge

import (
	"bytes"
	"errors"
	"slices"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/models"
)

type tableFacts struct {
	Name  string `json:"name"`
	Cells []int  `json:"cells"`
	Radix int    `json:"radix"`
	View  []int  `json:"view"`
}

func (a *openedAgent) network() (model.NTuple, error) {
	if a.Model == nil || a.Model.Kind() != model.KindNTuple {
		return model.NTuple{}, fault.Inputf("%s has no tables: it is not an n-tuple network", a.Name)
	}
	if network := a.Model.NTuple(); network != nil {
		return model.NTuple{Network: network}, nil
	}
	return model.NTuple{}, errors.New("there is not the memory to hold the tables as float32")
}

// table returns the tensor that a request names.
func (a *openedAgent) table(name string) (model.Tensor, error) {
	network, err := a.network()
	if err != nil {
		return model.Tensor{}, err
	}
	tensors := network.Tensors()
	if at := slices.IndexFunc(tensors, func(t model.Tensor) bool { return t.Name == name }); at >= 0 {
		return tensors[at], nil
	}
	return model.Tensor{}, fault.Inputf("%s has no table %.80q", a.Name, name)
}

// listTables describes the tables, in the order of a model file.
func (a *openedAgent) listTables() (message, error) {
	network, err := a.network()
	if err != nil {
		return message{}, err
	}
	var list []tableFacts
	shape := network.Shape()
	for i, t := range network.Tensors() {
		tuple := i % len(shape.Tuples)
		list = append(list, tableFacts{t.Name, shape.Tuples[tuple], shape.View(tuple).Symbols(), shape.View(tuple)})
	}
	return withJSON(done, list)
}

func (a *openedAgent) getTable(request message) (message, error) {
	table, err := a.table(string(request.text))
	if err != nil {
		return message{}, err
	}
	data := bytes.NewBuffer(make([]byte, 0, 4*table.Len()))
	err = table.Store(data)
	return message{data: data.Bytes()}, err
}

func (a *openedAgent) setTable(request message) error {
	table, err := a.table(string(request.text))
	if err != nil {
		return err
	}
	if len(request.data) != 4*table.Len() {
		return fault.Inputf("table %s has %d weights, not %d", table.Name, table.Len(), len(request.data)/4)
	}
	err = table.Fill(func(at int, part []float32) error {
		copy(safetensors.Bytes(part), request.data[4*at:])
		return nil
	})
	if err != nil {
		return fault.Input(err)
	}
	// A new model leaves behind the record of training and validation, which was that of other weights.
	clear(a.advisers)
	a.Model, err = models.FromNTuple(a.Model.NTuple(), a.Model.Rules(), a.Model.Objective().Spec())
	return err
}

func (a *openedAgent) save(request message) error {
	var asked struct {
		Path  string
		DType models.DType
	}
	if err := decode(request, &asked); err != nil {
		return err
	}
	if !a.Trained() {
		return fault.Inputf("%s is a baseline, so it has no weights to save", a.Name)
	}
	if a.Model == nil {
		return fault.Inputf("%s is a relay, and a file holds one model", a.Name)
	}
	if err := model.CheckTarget(asked.Path, ownfile.Model); err != nil {
		return err
	}
	return a.Model.Save(asked.Path, asked.DType)
}
