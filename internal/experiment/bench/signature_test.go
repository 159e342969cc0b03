package bench

import "testing"

// CI runs this with the assembly, with the purego tag and on arm64.
func TestSignature(t *testing.T) {
	const want = "eaff74421ce182b4"
	got, err := Signature()
	if err != nil {
		t.Fatal(err)
	}
	if got != want {
		t.Errorf("the training signature is %s, want %s: training behaves differently", got, want)
	}
}
