package chapters

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

// heldToTerms is the folders whose every line must use the terms that candidates use.
var heldToTerms = []string{
	"course",
	"races",
	"drills",
	"briefs",
	"design",
	"quiz",
	"cards",
	"threads",
	"reference",
}

// discouraged is a form of a term that the course does not use.
type discouraged struct {
	form, say string // form is a regular expression
	except    string // on a line that matches this, it means something else
	example   string
}

var discouragedForms = []discouraged{
	{form: `令牌`, say: "唯一标识 for a lock's value, or 凭证 for a lease's", except: `桶|登录令牌|令牌数`, example: "锁里存一个令牌"},
	{form: `故障切换`, say: "故障转移", example: "故障切换会丢锁"},
	{form: `写撕裂`, say: "撕裂写", example: "发生了写撕裂"},
	{form: `第 ?[0-9.]+ ?m?s\b`, say: "第 2 秒", example: "第 2s 宕机"},
	{form: `热 ?[Kk]ey`, say: "热点 key", example: "发现热 key"},
	{form: `断路器`, say: "熔断器", example: "断路器打开"},
	{form: `延时双删`, say: "延迟双删", example: "用延时双删"},
	{form: `布隆筛选器|布鲁姆`, say: "布隆过滤器", example: "布隆筛选器"},
	{form: `\b[Hh]it rate\b`, say: "hit ratio", example: "The hit rate fell."},
	{form: `\b[Mm]asters?\b`, say: "primary", except: `https://|\(or master\)`, example: "The master decides."},
}

func (d discouraged) finder() func(line string) bool {
	form, except := regexp.MustCompile(d.form), regexp.MustCompile(d.except)
	return func(line string) bool {
		return form.MatchString(line) && (d.except == "" || !except.MatchString(line))
	}
}

func TestEachTermHasOneForm(t *testing.T) {
	for _, d := range discouragedForms {
		uses := d.finder()
		if !uses(d.example) {
			t.Errorf("%s would not be found in %q", d.form, d.example)
		}
		for _, folder := range heldToTerms {
			names, _ := fs.Glob(builtIn, folder+"/*.yaml")
			if len(names) == 0 {
				t.Fatalf("%s has no files", folder)
			}
			for _, name := range names {
				text, err := builtIn.ReadFile(name)
				if err != nil {
					t.Fatal(err)
				}
				for i, line := range strings.Split(string(text), "\n") {
					if uses(line) {
						t.Errorf("%s:%d has %s; say %s", name, i+1, d.form, d.say)
					}
				}
			}
		}
	}
}

func TestGlossaryHasWhatCandidatesLookFor(t *testing.T) {
	lib, err := must(BuiltIn())(t).Library()
	if err != nil {
		t.Fatal(err)
	}
	for word := range strings.FieldsSeq("延迟双删 看门狗 限流 哨兵 脏数据 可重入 Redisson RedisBloom 故障转移 撕裂写 唯一标识 一致性 模糊删除 脑裂 singleflight") {
		found := false
		for _, term := range lib.Glossary {
			found = found || term.Name.Has(word)
		}
		if !found {
			t.Errorf("no term is named %s", word)
		}
	}
}

func TestAMomentIsSaidInSeconds(t *testing.T) {
	for _, c := range []struct{ written, value, want string }{
		{"第 {{at}} 宕机", "25s", "第 **25** 秒宕机"},
		{"第 {{at}} Redis 恢复", "200ms", "第 **0.2** 秒 Redis 恢复"},
		{"第 {{n}} 个", "0", "第 **0** 个"},
		{"{{ttl}} 第 {{at}}，", "25s", "**25s** 第 **25** 秒，"},
	} {
		got := slot.ReplaceAllStringFunc(c.written, func(one string) string { return fillSlot(one, c.value, "**") })
		if got != c.want {
			t.Errorf("%q with %s: got %q, want %q", c.written, c.value, got, c.want)
		}
	}
}
