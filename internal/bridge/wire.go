package bridge

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/external"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/models"
)

// kind says what a message is. clients/python/src/rl2048/_child.py has the same list.
type kind uint32

const (
	// A request ends with one of these two.
	done kind = iota
	failed
	// These may come before that. A question needs an answer.
	note
	progress
	question
	answer
	// The requests.
	readRecipe
	openGame
	stepGames
	readBoards
	openAgent
	copyModel
	rateBoards
	listTables
	getTable
	setTable
	saveModel
	evaluate
	analyze
	openGames
	nextGame
	runTraining
)

// message is a header, some JSON and some binary data. Numbers are little-endian.
type message struct {
	kind kind
	// handle is the number of the game, agent or function that the message is about.
	handle     uint32
	text, data []byte
}

// The header holds the kind, the handle and the length of the text in 32 bits each, and that of the data in 64.
const headerSize = 20

var (
	wire      = binary.LittleEndian
	errHungUp = errors.New("the parent process has gone")
)

type connection struct {
	in             *bufio.Reader
	out            io.Writer
	hangUp         context.CancelCauseFunc
	watching       chan struct{} // closed when watch has stopped reading
	received, sent []byte
}

// watch notices if the input ends during long work. Short requests do without, as a goroutine would double their time.
func (c *connection) watch() {
	watching := make(chan struct{})
	c.watching = watching
	go func() {
		defer close(watching)
		if _, err := c.in.Peek(1); err != nil {
			c.hangUp(errHungUp)
		}
	}()
}

// receive returns the next message, which is valid until the one after.
func (c *connection) receive() (message, error) {
	if c.watching != nil {
		<-c.watching
		c.watching = nil
	}
	header, err := c.read(headerSize)
	if err != nil {
		return message{}, err
	}
	m := message{kind: kind(wire.Uint32(header)), handle: wire.Uint32(header[4:])}
	textSize, dataSize := uint64(wire.Uint32(header[8:])), wire.Uint64(header[12:])
	if m.kind > runTraining || textSize+dataSize > min(1<<36, math.MaxInt) {
		return m, fault.Inputf("this command speaks only with the Python package")
	}
	body, err := c.read(int(textSize + dataSize))
	m.text, m.data = body[:textSize], body[textSize:]
	return m, err
}

func (c *connection) read(size int) ([]byte, error) {
	c.received = slices.Grow(c.received[:0], size)[:size]
	if _, err := io.ReadFull(c.in, c.received); err != nil {
		return c.received, errHungUp
	}
	return c.received, nil
}

// send writes a message in one piece, so that the parent wakes once. A failure shows when the input ends.
func (c *connection) send(m message) {
	b := wire.AppendUint32(c.sent[:0], uint32(m.kind))
	b = wire.AppendUint32(wire.AppendUint32(b, m.handle), uint32(len(m.text)))
	c.sent = append(append(wire.AppendUint64(b, uint64(len(m.data))), m.text...), m.data...)
	_, _ = c.out.Write(c.sent)
}

func (c *connection) note(text string) {
	m, _ := withJSON(note, text) // any string has a JSON form
	c.send(m)
}

func withJSON[T any](k kind, value T) (message, error) {
	text, err := json.Marshal(value)
	return message{kind: k, text: text}, err
}

// decode reads a request's JSON over the defaults that the target holds.
func decode[T any](request message, target *T) error {
	err := json.Unmarshal(request.text, target)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		keyword := strings.ToLower(wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:])
		return fault.Inputf("%s cannot be this %s: it takes values of type %s", keyword, wrong.Value, wrong.Type)
	}
	return fault.Input(err)
}

// failure describes an error, with a cause by which Python picks the exception.
func failure(err error) message {
	cause := ""
	switch {
	case errors.Is(err, external.ErrFailed):
		cause = "agent"
	case errors.Is(err, models.ErrNotFound), fault.IsInput(err):
		cause = "input"
	}
	m, _ := withJSON(failed, map[string]string{"cause": cause, "message": err.Error()})
	return m
}
