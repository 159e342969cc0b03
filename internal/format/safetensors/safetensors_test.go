package safetensors

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

const note = "naïve \"text\"\n<b>"

func writeSample(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sample.safetensors")
	if err := Write(atomicfile.At(path), map[string]string{"note": note}, []Tensor{
		Raw("small", I8, Bytes([]int8{-1, 2, 3})),
		Raw("middle", I16, Bytes([]int16{-300})),
		Raw("wide", F32, Bytes([]float32{1.5, -2})),
		Raw("empty", U8, nil),
	}); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTensorsComeBackAligned(t *testing.T) {
	data, err := os.ReadFile(writeSample(t))
	if err != nil {
		t.Fatal(err)
	}
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if err := f.Verify(); err != nil || f.Metadata["note"] != note {
		t.Errorf("the metadata is %q (%v)", f.Metadata, err)
	}
	for name, want := range map[string]struct {
		dtype DType
		bytes string
	}{"small": {I8, "\xff\x02\x03"}, "middle": {I16, "\xd4\xfe"}, "wide": {F32, "\x00\x00\xc0\x3f\x00\x00\x00\xc0"}} {
		section, err := f.Tensor(name, want.dtype, len(want.bytes)/int(want.dtype.Size()))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(section)
		if _, offset, _ := section.Outer(); err != nil || string(got) != want.bytes || offset%want.dtype.Size() != 0 {
			t.Errorf("%s is %x at offset %d (%v)", name, got, offset, err)
		}
	}
	for want, ask := range map[string]Tensor{"is missing": {Name: "other"}, "of type": {Name: "wide", DType: I8}, "needs 12": {Name: "wide", DType: F32, Count: 3}} {
		if _, err := f.Tensor(ask.Name, ask.DType, ask.Count); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPythonReadsOurFiles(t *testing.T) {
	const script = `import sys, safetensors
with safetensors.safe_open(sys.argv[1], "numpy") as f:
    print({k: f.get_tensor(k).tolist() for k in sorted(f.keys())}, sorted(f.metadata()))`
	out, err := exec.Command(testenv.Python(t, "numpy", "safetensors"), "-c", script, writeSample(t)).CombinedOutput()
	const want = "{'empty': [], 'middle': [-300], 'small': [-1, 2, 3], 'wide': [1.5, -2.0]} ['crc32', 'note']"
	if got := strings.TrimSpace(string(out)); err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestSizesInAHeaderAreNotTrusted(t *testing.T) {
	withLength := func(length uint64, header string) []byte {
		return append(binary.LittleEndian.AppendUint64(nil, length), header...)
	}
	tensor := func(members string) []byte {
		header := `{"a":{"dtype":"I8",` + members + `}}`
		return withLength(uint64(len(header)), header)
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{withLength(1<<50, "{}"), "the limit is 16777216"},
		{withLength(1<<20, `{"a":`), "cut short"},
		{tensor(`"shape":[1000000000000],"data_offsets":[0,1000000000000]`), "cut short"},
		{tensor(`"shape":[9223372036854775807],"data_offsets":[0,9223372036854775807]`), "cut short"},
		{tensor(`"shape":[4],"data_offsets":[-4,0]`), "do not fit its shape"},
		{tensor(`"shape":[9],"data_offsets":[0,0]`), "do not fit its shape"},
	} {
		if _, err := Open(bytes.NewReader(c.data), int64(len(c.data))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v, want an error with %q", c.data, err, c.want)
		}
	}
}
