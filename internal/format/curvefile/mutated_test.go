package curvefile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func TestAMutatedCurveIsRefusedOrHasPointsThatCanBeDrawn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "curve.csv")
	samples := []string{
		"seed,moves,win_rate,mean_score\n1,1000,0.25,3000\n1,2000,0.5,9000\n2,1000,0.125,2500\n",
		"#{\"t_start\": 1.5}\nr,l,t,won,largest_tile\n1200,130,0.5,False,128\n22000,1100,1.5,True,2048\n",
	}
	for sample, text := range mutate.Texts(samples, 300) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		curve, err := Read(path)
		if sample == 1 {
			curve, err = ReadMonitors([]string{path})
		}
		if err != nil {
			if !fault.IsInput(err) {
				t.Errorf("%q: %v is not marked as caused by input", text, err)
			}
			continue
		}
		for _, run := range curve.Runs {
			for i, p := range run.Points {
				if !(p.Moves >= 0) || i > 0 && p.Moves < run.Points[i-1].Moves || p.WinRate < 0 || p.WinRate > 1 {
					t.Errorf("%q gave %+v", text, run.Points)
				}
			}
		}
	}
}
