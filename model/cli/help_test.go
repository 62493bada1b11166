package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func everyCommand() []*cobra.Command {
	root := new(globals).newRoot()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	commands := []*cobra.Command{root}
	for i := 0; i < len(commands); i++ {
		commands = append(commands, commands[i].Commands()...)
	}
	return commands
}

func TestEveryCommandAndFlagHasChineseHelp(t *testing.T) {
	chinese, placeholder := regexp.MustCompile(`\p{Han}`), regexp.MustCompile(`[A-Z]{3,}`)
	used := map[string]bool{}
	check := func(cmd *cobra.Command, english string) {
		used[english] = true
		if !chinese.MatchString(helpInChinese(english)) {
			t.Errorf("%s: helpCatalogue lacks %q", cmd.CommandPath(), english)
		}
	}
	for _, cmd := range everyCommand() {
		check(cmd, cmd.Short)
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if flag.Name != "help" {
				check(cmd, flag.Usage)
			}
		})
		if word := placeholder.FindString(usageWords.Replace(cmd.Use)); word != "" {
			t.Errorf("%s: usageWords lacks %s", cmd.CommandPath(), word)
		}
		isCobras := cmd.Name() == "help" || strings.HasPrefix(cmd.CommandPath(), "cachelab completion")
		if cmd.Long != "" && !isCobras {
			t.Errorf("%s: the Chinese help would leave out its Long", cmd.CommandPath())
		}
	}
	for _, entry := range helpCatalogue {
		if !used[entry.EN] {
			t.Errorf("nothing uses %q", entry.EN)
		}
	}
}

// A line of the file is a command, or a command with one of its flags, any short form and the type of its value.
func TestReleasedCommandsAndFlagsAreStillThere(t *testing.T) {
	released, err := os.ReadFile("testdata/release/flags.txt")
	if err != nil {
		t.Fatal(err)
	}
	there := map[string]bool{}
	for _, cmd := range everyCommand() {
		there[cmd.CommandPath()] = true
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			long := cmd.CommandPath() + " --" + flag.Name
			there[long+" "+flag.Value.Type()] = true
			there[long+" -"+flag.Shorthand+" "+flag.Value.Type()] = true
		})
	}
	for line := range strings.Lines(string(released)) {
		if line = strings.TrimSpace(line); !there[line] {
			t.Errorf("%s is gone", line)
		}
	}
}
