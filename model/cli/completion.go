package cli

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/sim/replay/accesslog"
	"cachelab/views/canvas"
)

// addCompletion goes by name, since a flag takes the same values on every command that has it.
func (g *globals) addCompletion(root *cobra.Command) {
	var (
		files     = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
		folders   = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		scenarios = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
		films     = cobra.FixedCompletions([]string{"svg", "cast"}, cobra.ShellCompDirectiveFilterFileExt)
		lessons   = g.fromCourse(g.lessonIDs)
	)
	arguments := map[string][]cobra.CompletionFunc{
		"learn": {lessons}, "show": {lessons}, "film": {lessons}, "race": {g.fromCourse(g.levelIDs)}, "drill": {g.fromCourse(g.drillIDs)}, "glossary": {g.fromCourse(termWords)},
		"run": {scenarios, scenarios}, "explore": {scenarios}, "sandbox": {scenarios}, "load": {scenarios},
		"interview": {g.fromCourse(g.threadIDs)}, "replay": {files}, "import": {files}, "check": {folders},
		"design": {g.fromCourse(g.briefIDs)}, "init": {folders}, "judge": {folders},
	}
	flags := map[string]cobra.CompletionFunc{
		"lang": words(string(lang.EN), string(lang.ZH)), "theme": words("dark", "light"), "course": folders,
		"lesson": lessons, "topic": g.fromCourse(g.topicIDs), "mode": words(study.Modes...),
		"policy": commaList(words(replay.Policies...)), "only": commaList(g.checkable), "set": completeSetting, "versus": completeSetting,
		"format": words(accesslog.Formats...), "writes": words(accesslog.WritesRemove, accesslog.WritesIgnored), "time-unit": words("s", "ms", "us", "ns"),
		"step": g.stepNumbers, "size": words("80x24", "120x36", "160x48"), "output": films, codeFlag: folders,
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	for commands := []*cobra.Command{root}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		cmd := commands[0]
		if each := arguments[cmd.Name()]; each != nil {
			cmd.ValidArgsFunction = byPosition(each)
		}
		for name, complete := range flags {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // it fails if the flag is absent, or inherited
		}
	}
}

func byPosition(each []cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(each) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return each[len(args)](cmd, args, typed)
	}
}

func words(all ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return starting(typed, all), cobra.ShellCompDirectiveNoFileComp
	}
}

func starting(typed string, all []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(word string) bool { return !strings.HasPrefix(word, typed) })
}

// commaList completes the last item, and leaves out those before it.
func commaList(item cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (offered []string, _ cobra.ShellCompDirective) {
		done := typed[:strings.LastIndex(typed, ",")+1]
		items, directive := item(cmd, args, typed[len(done):])
		for _, described := range items {
			if name, _, _ := strings.Cut(described, "\t"); !slices.Contains(strings.Split(done, ","), name) {
				offered = append(offered, done+described)
			}
		}
		return offered, directive
	}
}

// fromCourse offers what loads, even if one of a teacher's files has a mistake.
func (g *globals) fromCourse(list func(*chapters.Course) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		course, _ := g.course()
		if err := g.resolve(); err != nil || course == nil { // the flags were not yet parsed the first time
			return nil, cobra.ShellCompDirectiveError
		}
		return words(list(course)...)(cmd, args, typed)
	}
}

func (g *globals) described(id string, title lang.Text) string {
	return cobra.CompletionWithDesc(id, canvas.Clean(title.In(g.lang)))
}

func (g *globals) lessonIDs(course *chapters.Course) (ids []string) {
	for _, lesson := range course.Listings() {
		ids = append(ids, g.described(lesson.ID, lesson.Title))
	}
	return ids
}

// stepNumbers is for the lesson that has been named.
func (g *globals) stepNumbers(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	return g.fromCourse(func(course *chapters.Course) (numbers []string) {
		if len(args) == 0 {
			return nil
		}
		lesson, err := course.Find(args[0])
		if err != nil {
			return nil
		}
		for n := range lesson.Length() {
			numbers = append(numbers, cobra.CompletionWithDesc(strconv.Itoa(n+1), strings.TrimPrefix(lesson.StepID(n), ":")))
		}
		return numbers
	})(cmd, args, typed)
}

func (g *globals) topicIDs(course *chapters.Course) (ids []string) {
	for _, topic := range course.Topics {
		ids = append(ids, g.described(topic.ID, topic.Title))
	}
	return ids
}

func (g *globals) levelIDs(course *chapters.Course) (ids []string) {
	lib, _ := course.LibraryOf(chapters.Levels)
	for _, level := range lib.Levels {
		ids = append(ids, g.described(level.ID, level.Title))
	}
	return ids
}

func (g *globals) drillIDs(course *chapters.Course) (ids []string) {
	lib, _ := course.LibraryOf(chapters.Drills)
	for _, drill := range lib.Drills {
		ids = append(ids, g.described(drill.ID, drill.Title))
	}
	return ids
}

func (g *globals) briefIDs(course *chapters.Course) (ids []string) {
	lib, _ := course.LibraryOf(chapters.Briefs)
	for _, brief := range lib.Briefs {
		ids = append(ids, g.described(brief.ID, brief.Title))
	}
	return ids
}

func (g *globals) exerciseIDs(lib *chapters.Library) (ids []string) {
	for _, e := range lib.Exercises {
		ids = append(ids, g.described(e.ID, e.Title))
	}
	return ids
}

func (g *globals) threadIDs(course *chapters.Course) (ids []string) {
	lib, _ := course.LibraryOf(chapters.Threads)
	for _, thread := range lib.Threads {
		ids = append(ids, g.described(thread.ID, thread.Title))
	}
	return ids
}

var termWord = regexp.MustCompile(`[\pL\pN][\pL\pN-]+`)

// termWords are single words, which need no quoting in any shell.
func termWords(course *chapters.Course) (all []string) {
	lib, _ := course.LibraryOf(chapters.Reference)
	for _, term := range lib.Glossary {
		all = append(all, termWord.FindAllString(strings.ToLower(term.Name.EN+" "+term.Name.ZH), -1)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// checkable is the names that --only takes: for check, those in its folder, if it is given one.
func (g *globals) checkable(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	return g.fromCourse(func(course *chapters.Course) []string {
		lib, _ := course.LibraryOf(chapters.Levels, chapters.Drills, chapters.Briefs, chapters.Exercises)
		if cmd.Name() == "judge" {
			return g.exerciseIDs(lib)
		}
		names := []string{"quiz", "cards", "briefs"}
		if len(args) == 0 {
			return slices.Concat(names, g.lessonIDs(course), g.levelIDs(course), g.drillIDs(course), g.briefIDs(course), g.exerciseIDs(lib))
		}
		own, _ := course.AddFolder(args[0])
		for _, lesson := range own.Lessons {
			names = append(names, g.described(lesson.ID, lesson.Title))
		}
		for _, level := range own.Levels {
			names = append(names, g.described(level.ID, level.Title))
		}
		for _, drill := range own.Drills {
			names = append(names, g.described(drill.ID, drill.Title))
		}
		for _, brief := range own.Briefs {
			names = append(names, g.described(brief.ID, brief.Title))
		}
		return append(names, g.exerciseIDs(&own.Library)...)
	})(cmd, args, typed)
}
