package yamldoc

import (
	"regexp"
	"strings"

	"cachelab/sim/lang"
)

// explain says the parser's message in a writer's words. A cause that is hard to see on the line comes first.
func explain(message, text string, line int) lang.Text {
	lines := strings.Split(text, "\n")
	switch written := lines[min(max(line, 1), len(lines))-1]; {
	case strings.HasPrefix(strings.TrimLeft(written, " "), "\t"):
		return lang.Textf("the line is indented with a tab; use spaces")
	case strings.ContainsAny(written, "\u00a0\u3000"):
		return lang.Textf("the line has a no-break or full-width space; use an ordinary one")
	case strings.HasPrefix(written, "```"):
		return lang.Textf("this is a Markdown code fence; remove the line")
	}
	for _, mistake := range mistakes {
		if pattern := regexp.MustCompile(mistake.pattern); pattern.MatchString(message) {
			return lang.Text{EN: pattern.ReplaceAllString(message, mistake.en), ZH: pattern.ReplaceAllString(message, mistake.zh)}
		}
	}
	return lang.Text{EN: message, ZH: message}
}

var mistakes = []struct{ pattern, en, zh string }{
	{`^'(.)' or '(.)' must be specified$`,
		"${1} or ${2} is missing here", "这里缺少 ${1} 或 ${2}"},
	{`^could not find '(.)' character corresponding to '(.)'$`,
		"${2} has no matching ${1}", "${2} 没有对应的 ${1}"},
	{`^could not find flow mapping end token '}'$|^could not find flow map content$`,
		"{ has no matching }", "{ 没有对应的 }"},
	{`^sequence end token ']' not found$`,
		"[ has no matching ]", "[ 没有对应的 ]"},
	{`^could not find end character of \w+-quoted text$`,
		"a quotation mark is never closed", "引号没有闭合"},
	{`^mapping key (".*") already defined at \[(\d+):\d+\]$`,
		"the key ${1} is already on line ${2}", "键 ${1} 重复了，第 ${2} 行已经写过"},
	{`^mapping value is not allowed in this context$`,
		"a second \"key: value\" cannot go here; check the indentation, and put quotes around text that has a colon", "这里不能再写“键: 值”；请检查缩进，含冒号的文字要加引号"},
	{`^value is not allowed in this context.*`,
		"a value cannot go here; check the indentation and the quotes", "这里不能写值；请检查缩进和引号"},
	{`^block sequence entries are not allowed in this context$`,
		"a list item cannot go here; check the indentation", "这里不能写列表项；请检查缩进"},
	{`^(?:non-map value is specified|unexpected key name|expected map key-value delimiter ':')$`,
		"want \"key: value\" here, with a space after the colon", "这里应当写“键: 值”；冒号用半角，后面加一个空格"},
	{`^(?:could not find (?:map value|value for mapping key)|undefined map key|unexpected map key.*|found an invalid key for this map|map key definition includes an implicit line break)$`,
		"this \"key: value\" is incomplete, or out of place", "这里的“键: 值”不完整，或者位置不对"},
	{`^expected sequence element, but found ','$`,
		"the list has one comma too many", "列表里多了一个逗号"},
	{`^unexpected (?:scalar value(?: type)?|end content)$`,
		"there is more here than belongs", "这里有多余的内容"},
	{`^found unknown escape character (.*)$`,
		"${1} is no escape inside double quotes; write a backslash twice", "双引号里不能转义 ${1}；反斜杠要写两遍"},
	{`^(?:found a tab character|tab character|found character '\t').*`,
		"a tab cannot go here; use spaces", "这里不能用 tab，请改用空格"},
	{`^invalid header option: .*`,
		"text cannot follow | or > on its line; start a new line, or put quotes around it", "| 或 > 后面不能直接跟文字；请另起一行，或加上引号"},
	{`^'(.)' is a reserved character$`,
		"${1} is reserved; put quotes around this text", "${1} 是保留字符；请给这段文字加上引号"},
	{`^(?:could not find|undefined|unexpected) (?:alias|anchor).*`,
		"a name must follow * or &; if this is plain text, put quotes around it", "* 或 & 后面缺少名字；如果是普通文字，请加上引号"},
}
