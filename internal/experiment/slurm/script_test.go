package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func settingsOf(text string) (Settings, error) {
	settings := Default()
	node, err := yamlfile.Parse("s.yaml", strings.NewReader(text))
	if err == nil {
		err = yamlfile.Decode(new(yamlfile.Decoder), "s.yaml", node, &settings)
	}
	if err == nil {
		err = settings.CheckGrace()
	}
	return settings, err
}

func TestSettingsBecomeDirectives(t *testing.T) {
	for text, want := range map[string]string{
		"time: 90s":                         "--time=2",
		"time: 04:00:00":                    "--time=240",
		"time: 1-12:30":                     "--time=2190",
		"memory: 1.5 GB":                    "--mem=1536M",
		"memory: 700":                       "--mem=700M",
		"grace: 5m":                         "--signal=B:USR1@300",
		"parallel: 2":                       "--array=0-2%2",
		"partition: a,b":                    "--partition=a,b",
		"account: lab":                      "--account=lab",
		"options: [--constraint avx2&big]":  `--constraint="avx2&big"`,
		"options: [--exclusive, --qos=low]": "--exclusive",
	} {
		settings, err := settingsOf(text)
		scripts, _ := Batch{Settings: settings, Command: []string{"true"}, Folders: []string{"a", "b", "c"}}.Scripts()
		if err != nil || !strings.Contains(scripts[0], "\n#SBATCH "+want+"\n") {
			t.Errorf("%s: %v, and no %s in\n%s", text, err, want, scripts[0])
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`partition: "a\nrm -rf x"`:      "not a name",
		`account: a --wrap=x`:           "not a name",
		`options: ["--qos=a\ntouch x"]`: "on one line",
		`options: [-p x]`:               "not a long option",
		`options: [--array=1-5]`:        "cannot work",
		`options: [--job=x]`:            "if --job-name is changed",
		"memory: 1,5G":                  "not an amount",
		"time: 120":                     "give a unit",
		"time: soon":                    "not a time limit",
		"time: 30s":                     "must be longer",
		"grace: 0":                      "out of range",
	} {
		if _, err := settingsOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestLargeBatchesAreSplit(t *testing.T) {
	scripts, err := Batch{Settings: Default(), Command: []string{"true"}, Folders: make([]string, 2001)}.Scripts()
	if err != nil || len(scripts) != 3 || !strings.Contains(scripts[1], "--array=0-999\n") || !strings.Contains(scripts[2], "--array=0-0\n") {
		t.Errorf("got %d scripts, %v", len(scripts), err)
	}
}

func TestPathsStayTextInTheScript(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such names")
	}
	const name = "a 'b' \"c\" $(touch oops) `touch oops` \\ *\r\n#SBATCH --x\n"
	work := filepath.Join(t.TempDir(), name)
	if err := os.MkdirAll(filepath.Join(work, name), 0o777); err != nil {
		t.Fatal(err)
	}
	scripts, err := Batch{Command: []string{"printf", "%s|", name}, Folders: []string{"other", name}, WorkDir: work, LogName: "log"}.Scripts()
	if err != nil || strings.Contains(scripts[0], "\n#SBATCH --x") {
		t.Fatal(err, scripts)
	}
	bash := exec.Command(testenv.Program(t, "bash"), "-c", scripts[0])
	bash.Dir, bash.Env = work, append(os.Environ(), "SLURM_ARRAY_TASK_ID=1")
	output, err := bash.CombinedOutput()
	log, _ := os.ReadFile(filepath.Join(work, name, "log"))
	if files, _ := os.ReadDir(work); err != nil || string(log) != name+"|"+name+"|" || len(files) != 1 {
		t.Errorf("%v, output %q, log %q, files %v", err, output, log, files)
	}
}
