package player

import "testing"

func TestValuesAreWrittenForPeople(t *testing.T) {
	for _, c := range []struct {
		unit  Unit
		value float32
		want  string
	}{
		{UnitRisk, 0, "<0.0001%"}, {UnitRisk, -2.24432e-05, "0.0022%"}, {UnitRisk, -0.005, "0.500%"}, {UnitRisk, -0.5512, "55.1%"}, {UnitRisk, -1, "100%"},
		{UnitPoints, 139097.6, "139,098"}, {UnitValue, -0.25, "-0.25"},
	} {
		if got := c.unit.Format(c.value); got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}
