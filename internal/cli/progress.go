package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barSteps   = 1000
	plainEvery = 5 * time.Second
)

// meter shows progress on standard error: a bar on a terminal, and otherwise a plain line now and then.
type meter struct {
	bar *progressbar.ProgressBar // nil when not on a terminal

	began, printed time.Time
	firstShare     float64 // what a resumed run had done before
	shown          bool
}

func newMeter() *meter {
	m := &meter{printed: time.Now()}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(10),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	return m
}

// show reports that a share of the work is done, with a few words on how it goes.
func (m *meter) show(share float64, text string) {
	if !m.shown {
		m.began, m.firstShare, m.shown = time.Now(), share, true
	}
	if gained := share - m.firstShare; gained > 0 {
		left := time.Duration(min(float64(time.Since(m.began))*(1-share)/gained, 1e18))
		text += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	if m.bar != nil {
		m.bar.Describe(text)
		_ = m.bar.Set(min(int(share*barSteps), barSteps-1)) // a failure to draw must not stop the work
	} else if time.Since(m.printed) >= plainEvery {
		m.printed = time.Now()
		fmt.Fprintf(os.Stderr, "%3.0f%% %s\n", 100*share, text)
	}
}

// clear frees the line for other output, until the next show.
func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

func (m *meter) close() {
	if m.bar != nil {
		_ = m.bar.Finish()
	}
}
