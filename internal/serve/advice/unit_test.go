package advice

import "testing"

func TestValuesAreWrittenForPeople(t *testing.T) {
	for _, c := range []struct {
		unit  Unit
		value float32
		want  string
	}{
		{Risk, 0, "<0.0001%"}, {Risk, -2.24432e-05, "0.0022%"}, {Risk, -0.005, "0.500%"}, {Risk, -0.5512, "55.1%"}, {Risk, -1, "100%"},
		{Points, 139097.6, "139,098"}, {Value, -0.25, "-0.25"},
	} {
		if got := c.unit.Format(c.value); got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}
