package chapters

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// sum is arithmetic on names, written as in Go: ceil(peak * 0.1 / shard_ops).
// A comparison is 1 or 0, and a || b is a unless that is 0.
type sum struct {
	written string
	expr    ast.Expr
	names   []string
	pos     yamldoc.Pos
}

// lookUp gives a name's value as a setting would be written: 12, on, 30s or change-log.
type lookUp func(name string) string

const longestSum = 400

var operators = map[token.Token]func(a, b float64) float64{
	token.ADD:  func(a, b float64) float64 { return a + b },
	token.SUB:  func(a, b float64) float64 { return a - b },
	token.MUL:  func(a, b float64) float64 { return a * b },
	token.QUO:  func(a, b float64) float64 { return a / b },
	token.LSS:  func(a, b float64) float64 { return oneIf(a < b) },
	token.GTR:  func(a, b float64) float64 { return oneIf(a > b) },
	token.EQL:  func(a, b float64) float64 { return oneIf(a == b) },
	token.LAND: func(a, b float64) float64 { return oneIf(a != 0 && b != 0) },
	token.LOR:  func(a, b float64) float64 { return a + b*oneIf(a == 0) },
}

var functions = map[string]struct {
	takes int
	of    func(args []float64) float64
}{
	"ceil": {1, func(x []float64) float64 { return math.Ceil(tidy(x[0])) }},
	"ln":   {1, func(x []float64) float64 { return math.Log(x[0]) }},
	"min":  {2, slices.Min[[]float64]},
	"max":  {2, slices.Max[[]float64]},
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// tidy takes off what rounding has added, so that 40000 * (1 - 0.95) is 2000.
func tidy(n float64) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 12, 64), 64)
	return n
}

func plainNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func parseSum(at yamldoc.Pos, text string, known []string) (sum, error) {
	s := sum{written: strings.TrimSpace(text), pos: at}
	if len(text) > longestSum {
		return s, at.Errorf("a sum is at most %d characters; name a part of it under figures", longestSum)
	}
	expr, err := parser.ParseExpr(s.written)
	if err != nil || !s.collect(expr) {
		return s, at.Errorf("cannot read %q; write a sum such as ceil(users * 20 / 86400), with + - * / and ceil, ln, min or max", s.written)
	}
	for _, name := range s.names {
		if !slices.Contains(known, name) {
			return s, at.Errorf("there is no figure %q; %s", name, yamldoc.Suggest(name, known))
		}
	}
	s.expr = expr
	return s, nil
}

func decodeSum(v yamldoc.Value, known []string) sum {
	s, err := parseSum(v.Pos(), v.Text("0"), known)
	v.Report(err)
	return s
}

// collect notes the names in e, and says whether it can be worked out.
func (s *sum) collect(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit:
		_, err := strconv.ParseFloat(strings.ReplaceAll(e.Value, "_", ""), 64)
		return err == nil
	case *ast.Ident, *ast.SelectorExpr:
		s.names = append(s.names, types.ExprString(e))
		return true
	case *ast.ParenExpr:
		return s.collect(e.X)
	case *ast.BinaryExpr:
		_, isWord := comparedWord(e)
		return operators[e.Op] != nil && s.collect(e.X) && (isWord || s.collect(e.Y))
	case *ast.CallExpr:
		f, known := functions[types.ExprString(e.Fun)]
		return known && len(e.Args) == f.takes && !slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return !s.collect(arg) })
	}
	return false
}

// comparedWord is the word in cache.write == "change-log".
func comparedWord(e *ast.BinaryExpr) (word string, ok bool) {
	literal, isLiteral := e.Y.(*ast.BasicLit)
	if !isLiteral || literal.Kind != token.STRING || e.Op != token.EQL {
		return "", false
	}
	word, err := strconv.Unquote(literal.Value)
	return word, err == nil
}

func (s sum) value(look lookUp) (float64, error) {
	n := tidy(evaluate(s.expr, look))
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, s.pos.Errorf("%s divides by zero", s.written)
	}
	return n, nil
}

func evaluate(e ast.Expr, look lookUp) float64 {
	switch e := e.(type) {
	case *ast.BasicLit:
		return asNumber(strings.ReplaceAll(e.Value, "_", ""))
	case *ast.Ident, *ast.SelectorExpr:
		return asNumber(look(types.ExprString(e)))
	case *ast.ParenExpr:
		return evaluate(e.X, look)
	case *ast.BinaryExpr:
		if word, isWord := comparedWord(e); isWord {
			return oneIf(look(types.ExprString(e.X)) == word)
		}
		return operators[e.Op](evaluate(e.X, look), evaluate(e.Y, look))
	case *ast.CallExpr:
		var args []float64
		for _, arg := range e.Args {
			args = append(args, evaluate(arg, look))
		}
		return functions[types.ExprString(e.Fun)].of(args)
	}
	return 0 // of a sum that could not be read
}

// asNumber takes a duration in seconds, 10% as 0.1, off as 0, and any other word as 1.
func asNumber(value string) float64 {
	if n, err := strconv.ParseFloat(value, 64); err == nil {
		return n
	}
	if percent, err := strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64); err == nil {
		return percent / 100
	}
	if d, err := time.ParseDuration(value); err == nil {
		return d.Seconds()
	}
	return oneIf(value != "" && value != setting.Off)
}

// workOut puts a plain number in place of each {{sum}} in a document.
func workOut(n *yamldoc.Node, known []string, look lookUp) (_ *yamldoc.Node, first error) {
	n = n.Rewritten(func(at yamldoc.Pos, text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(written string) string {
			s, err := parseSum(at, strings.Trim(written, "{}"), known)
			var value float64
			if err == nil {
				value, err = s.value(look)
			}
			if first == nil {
				first = err
			}
			return plainNumber(value)
		})
	})
	return n, first
}
