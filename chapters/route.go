package chapters

import (
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Route is a way through some of the course.
type Route struct {
	ID           string
	Title, About lang.Text
	Daily        bool // each stage is a day's work
	Stages       []Stage
}

// Stage is some stops under one heading.
type Stage struct {
	Title lang.Text
	Stops []Stop
}

// Stop is one thing to do.
type Stop struct {
	Kind StopKind
	ID   string
}

// StopKind says what a stop's id is of.
type StopKind string

const (
	LessonStop    StopKind = "lesson"
	LevelStop     StopKind = "level"
	DrillStop     StopKind = "drill"
	ExerciseStop  StopKind = "exercise"
	BriefStop     StopKind = "brief"
	QuizStop      StopKind = "quiz"      // its id is a mode
	InterviewStop StopKind = "interview" // its id is a thread's
)

// String is the stop as files have it.
func (s Stop) String() string { return string(s.Kind) + "/" + s.ID }

// Stops is all of them, in order.
func (r *Route) Stops() (stops []Stop) {
	for _, stage := range r.Stages {
		stops = append(stops, stage.Stops...)
	}
	return stops
}

func builtInRoutes() ([]*Route, error) {
	root, err := openYAML(builtIn, "chapters", "routes/routes.yaml")
	if err != nil {
		return nil, err
	}
	routes := decodeRoutes(root)
	return routes, root.Err()
}

func decodeRoutes(file yamldoc.Value) (routes []*Route) {
	for _, v := range file.Items() {
		v.Only("id", "en", "zh", "about", "daily", "stages")
		route := &Route{ID: decodeID(v), Title: bothLanguages(v), About: decodeText(v.Need("about"), ""), Daily: v.Get("daily").Bool(false)}
		for _, stage := range v.Need("stages").Items() {
			route.Stages = append(route.Stages, decodeStage(stage))
		}
		routes = append(routes, route)
	}
	return routes
}

func decodeStage(v yamldoc.Value) Stage {
	stage := Stage{Title: bothLanguages(v.Only("en", "zh", "stops"))}
	for _, stop := range v.Need("stops").Items() {
		kind, id, _ := strings.Cut(stop.Text(""), "/")
		stage.Stops = append(stage.Stops, Stop{StopKind(kind), id})
	}
	return stage
}
