package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// Question is a quiz question as it is written. Ask makes one to answer.
type Question struct {
	Item
	Lesson, Step string
	Diagnostic   string // the subject that it stands for in the diagnostic, if any

	draws  []draw
	source *yamldoc.Node
}

// draw is the outcomes of one random choice, each some settings.
type draw [][]scenario.Override

// MaxOutcomes bounds one draw, and all of a question's together.
const MaxOutcomes = 10_000

// Outcomes is how many different ways it can be asked.
func (q *Question) Outcomes() int {
	n := 1
	for _, d := range q.draws {
		n *= max(1, len(d))
	}
	return n
}

func decodeQuestions(file yamldoc.Value) (questions []*Question) {
	lesson := file.Only("lesson", "questions").Need("lesson").Text("")
	for _, v := range file.Need("questions").Items() {
		v.Only("id", "step", "why", "options", "of", "order", "number", "scenario", "runs", "expect", "draw", "figures", "watch", "understood", "diagnostic", "en", "zh")
		q := &Question{Item: decodeItem(v), Lesson: lesson, Step: v.Need("step").Text(""), source: v.Node()}
		q.Diagnostic = v.Get("diagnostic").Text("")
		for _, item := range v.Get("draw").OneOrMany() {
			if q.draws = append(q.draws, decodeDraw(item)); q.Outcomes() > MaxOutcomes {
				item.Fail("makes more outcomes than the limit of %d", MaxOutcomes)
				return nil
			}
		}
		questions = append(questions, q)
	}
	return questions
}

func decodeDraw(v yamldoc.Value) (d draw) {
	for path, choices := range v.Entries() {
		values := decodeChoices(choices)
		if d == nil {
			d = make(draw, len(values))
		}
		if len(values) != len(d) || len(d) < 2 {
			choices.Fail("needs at least two values, and as many as the others that it is drawn with")
			return nil
		}
		for i, value := range values {
			d[i] = append(d[i], scenario.Override{Path: path, Value: value})
		}
	}
	return d
}

func decodeChoices(v yamldoc.Value) (values []*yamldoc.Node) {
	if v.IsList() {
		for _, item := range v.Items() {
			values = append(values, item.Node())
		}
		return values
	}
	r := decodeRange(v)
	if !(r.High-r.Low < MaxOutcomes) || math.Abs(r.Low) > 1e15 || r.Low != math.Trunc(r.Low) {
		v.Fail("needs a list, or a range of at most %d whole numbers", MaxOutcomes)
		return nil
	}
	for n := r.Low; n <= r.High; n++ {
		values = append(values, yamldoc.Scalar(v.Pos(), strconv.FormatFloat(n, 'f', 0, 64)))
	}
	return values
}

// drawn is the settings of one outcome, counted from 0.
func (q *Question) drawn(outcome int) (overrides []scenario.Override) {
	for _, d := range q.draws {
		if len(d) > 0 {
			overrides, outcome = append(overrides, d[outcome%len(d)]...), outcome/len(d)
		}
	}
	return overrides
}

// draft is one outcome of a question, with its runs still to be made.
// It is a lesson of one step, which says the question.
type draft struct {
	lesson  *Lesson
	why     Prose
	kind    AnswerKind
	watched bool
	options []draftOption
	of      *Formula // that decides the option or is the number, if any does
	number  Number
	percent float64 // the tolerance, if it is relative

	unstated []scenario.Setting
}

type draftOption struct {
	text, why Prose
	right     bool
	is        Range
}

func (q *Question) draft(outcome int) (*draft, error) {
	v := yamldoc.Root(q.source)
	if v.Get("figures").Present() {
		v = withSumsDone(v, q.drawn(outcome))
	}
	d := &draft{lesson: &Lesson{}, watched: v.Get("watch").Present()}
	in := scope{lesson: d.lesson}
	if slices.ContainsFunc([]string{"scenario", "runs", "draw", "watch"}, func(key string) bool { return v.Get(key).Present() }) {
		runs := v.Get("runs")
		if !runs.Present() {
			only, _ := yamldoc.Typed(q.Pos.String(), "run: {}")
			runs = runs.As(only)
		}
		if d.lesson.decodeRuns(v.Need("scenario"), runs, q.drawn(outcome)); v.Err() != nil {
			return nil, v.Err()
		}
		in.own = d.lesson.Runs[0]
		in.own.Label = lang.Text{EN: "this run", ZH: "本次运行"} // its own name could be the answer
	}
	step := &Step{Run: in.own, Text: decodeProse(v, in), Expect: decodeExpectations(v.Get("expect"), in), Pos: q.Pos}
	if d.watched {
		step.Show = d.lesson.decodeInstrument(v.Get("watch"), step.Run)
	}
	d.lesson.Steps = []*Step{step}
	d.why = decodeProse(v.Need("why").Only("en", "zh"), in)
	d.decodeAnswer(v, in)
	if d.of != nil && !d.watched && v.Err() == nil {
		d.unstated = q.unstated(in.own, step.Text, v.Get("understood"))
	}
	return d, v.Err()
}

func (d *draft) decodeAnswer(v yamldoc.Value, in scope) {
	given := slices.DeleteFunc([]string{"options", "order", "number"}, func(key string) bool { return !v.Get(key).Present() })
	if len(given) != 1 {
		v.Fail("needs exactly one of options, order and number")
		return
	}
	switch answer := v.Get(given[0]); given[0] {
	case "options":
		d.decodeOptions(answer, v.Get("of"), in)
	case "number":
		d.decodeNumber(answer.Only("of", "is", "within", "unit"), in)
	default:
		d.kind = InOrder
		for _, item := range answer.Items() {
			d.options = append(d.options, draftOption{text: decodeProse(item.Only("en", "zh"), in)})
		}
		if len(d.options) < 3 || len(d.options) > 6 {
			answer.Fail("needs three to six items")
		}
	}
	if d.watched && d.kind != OneChoice {
		v.Get("watch").Fail("goes only with options of which one is right")
	}
}

func (d *draft) decodeOptions(list, of yamldoc.Value, in scope) {
	if of.Present() {
		d.of = new(in.number(of, of.Text("")))
	}
	rights := 0
	for _, v := range list.Items() {
		option := draftOption{text: decodeProse(v, in)}
		if d.of != nil {
			option.is = decodeRange(v.Only("is", "why", "en", "zh").Need("is"))
		} else if option.right = v.Only("right", "why", "en", "zh").Get("right").Bool(false); option.right {
			rights++
		}
		if !option.right || v.Get("why").Present() {
			option.why = decodeProse(v.Need("why").Only("en", "zh"), in)
		}
		d.options = append(d.options, option)
	}
	switch n := len(d.options); {
	case n < 2 || n > 5:
		list.Fail("needs two to five options")
	case d.of == nil && (rights == 0 || rights == n):
		list.Fail("needs right: true on at least one option, and not on all")
	case rights > 1:
		d.kind = SeveralChoices
	}
}

func (d *draft) decodeNumber(v yamldoc.Value, in scope) {
	d.kind, d.number.Unit = Typed, v.Get("unit").OneOf("", "%", "ms", "s", "KB", "MB", "GB")
	switch of, is := v.Get("of"), v.Get("is"); {
	case of.Present() == is.Present():
		v.Fail("needs either of, a formula, or is, a number")
	case of.Present():
		d.of = new(in.number(of, of.Text("")))
	default:
		d.number.Value = is.Float(0, -1e15, 1e15)
	}
	within := v.Get("within")
	if share, relative := strings.CutSuffix(within.Text(""), "%"); relative {
		d.percent = within.As(yamldoc.Scalar(within.Pos(), share)).Float(0, 0, 100)
	} else if factor, isFactor := strings.CutSuffix(within.Text(""), "x"); isFactor {
		d.number.Factor = within.As(yamldoc.Scalar(within.Pos(), factor)).Float(1, 1, 10)
	} else {
		d.number.Within = within.Float(0, 0, 1e15)
	}
}

// Demonstration finds the lesson, and the step in it, that shows a question's answer.
func (c *Course) Demonstration(q *Question) (*Lesson, int, error) {
	listing, err := c.Listing(q.Lesson)
	if err != nil {
		return nil, 0, q.Pos.Errorf("%v", err)
	}
	lesson, err := listing.Open()
	if err != nil {
		return nil, 0, err
	}
	if n := slices.IndexFunc(lesson.Steps, func(s *Step) bool { return s.HasID(q.Step) }); n >= 0 {
		return lesson, n, nil
	}
	_, err = find(lang.Textf("step"), q.Step, lesson.Steps, func(s *Step) string { return s.ID })
	return lesson, 0, q.Pos.Errorf("in lesson %q, %v", q.Lesson, err)
}
