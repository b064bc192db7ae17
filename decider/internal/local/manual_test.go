package local_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// These are the examples of docs/goals.md, each on a page that has the things that it names.

// form gives a page with each element on a line of its own.
func form(elements ...*element) func() *saccadev1.Observation {
	return func() *saccadev1.Observation {
		s := &sheet{Observation: &saccadev1.Observation{Url: "http://site.test/", Title: "Example", Viewport: &saccadev1.Viewport{Width: 1200, Height: 900, Below: 900}}}
		for _, e := range elements {
			own := proto.CloneOf(e)
			s.line(e.GetSection(), own)
			if e.GetLandmark() != "" {
				own.Landmark = e.GetLandmark()
			}
		}
		return s.Observation
	}
}

// table gives a page with a row for each name: its box, its link, and a button for each command.
func table(names []string, commands ...string) func() *saccadev1.Observation {
	return func() *saccadev1.Observation {
		s := newSheet("Records")
		for i, name := range names {
			n := string(rune('1' + i))
			cells := []*element{toggle("box"+n, "checkbox", "", ""), link("row"+n, name, n)}
			for _, command := range commands {
				cells = append(cells, button(strings.ToLower(strings.Fields(command)[0])+n, command, ""))
			}
			for _, e := range cells {
				e.Row, e.Record = name, &saccadev1.Record{List: 1, Position: int32(i + 1), Count: int32(len(names)), Title: e == cells[1]}
			}
			s.line("", cells...)
		}
		return s.Observation
	}
}

func box(ref, name string) *element { return toggle(ref, "checkbox", name, "") }

func inside(landmark string, e *element) *element {
	return with(e, func(e *element) { e.Landmark = landmark })
}

func under(section string, e *element) *element {
	return with(e, func(e *element) { e.Section = section })
}

func folded(ref, name string, open bool) *element {
	return &element{Ref: ref, Role: "button", Name: name, Expanded: &open}
}

func behind(opener string, e *element) *element {
	return with(e, func(e *element) { e.Hidden, e.RevealedBy = true, opener })
}

var (
	booking = form(
		field("name", "Name"), field("first", "First name"), field("mail", "Email"), holding("Old", field("title", "Title")), field("phone", "Phone"),
		field("city", "City"), field("zip", "Zip"), field("age", "Age"), field("quantity", "Quantity"), field("contact", "Contact"),
		holding("Hi", typed("textarea", field("notes", "Notes"))), holding("30", field("rows", "Rows")), field("timeout", "Timeout (minutes)"),
		field("pin", "PIN"), field("pin2", "Repeat PIN"), selectOf("class", "Class", "Economy", "Business"), selectOf("role", "Role", "Viewer", "Admin"),
		toggle("aisle", "radio", "Aisle", "Seat"), toggle("window", "radio", "Window", "Seat"), toggle("xl", "radio", "Extra wide", "Seat"),
		box("meal", "Meal"), box("bike", "Bicycle"), ticked(box("alerts", "Alerts")), box("remember", "Remember me"), box("dark", "Dark mode"),
		box("mentions", "Email me when I am mentioned"), &element{Ref: "volume", Role: "slider", Name: "Volume", InputType: "range", Form: 1}, sendButton("save", "Save"))
	chineseForm = form(
		field("name", "姓名"), field("phone", "电话"), field("city", "城市"), field("title", "标题"), holding("你好", typed("textarea", field("notes", "备注"))),
		selectOf("country", "国家", "中国", "挪威"), box("meal", "餐食"), ticked(box("news", "订阅")), box("terms", "条款"), sendButton("send", "提交"))
	portal = form(
		inside("banner", typed("search", with(field("q", "Search"), func(e *element) { e.Form = 2 }))), inside("navigation", link("plugins", "Plugins", "plugins")),
		link("guide", "Travel Guide", "guide"), &element{Ref: "activity", Role: "tab", Name: "Activity"}, link("p2", "2", "?p=2"), link("p3", "3", "?p=3"), link("next", "Next", "?p=2"),
		button("draft", "Save as draft", ""), folded("advanced", "Advanced options", false), folded("filters", "Filters", true), folded("account", "Account", false),
		behind("account", link("signin", "Sign in", "login")), link("settings", "Settings", "settings"), link("general", "General", "general"), link("reading", "Reading", "reading"),
		link("admin", "Admin", "admin"), link("users", "Users", "users"), link("trains", "4. Night Trains", "trains"), link("inbox", "Inbox (3)", "inbox"),
		under("Posts", link("newPost", "Add New", "posts/new")), under("Pages", link("newPage", "Add New", "pages/new")), under("Reviews", link("review", "Read more", "review")),
		link("popular", "Most Popular", "popular"), link("help", "Help", "help"), link("issue", "New issue", "issue"), inside("contentinfo", link("help2", "Help", "support")),
		button("task", "Task A", ""), button("column", "Done", ""), button("taskZh", "任务A", ""), button("columnZh", "已完成", ""))
	desk = form(
		link("tickets", "Tickets", "tickets"), link("addresses", "Addresses", "addresses"), link("orders", "Orders", "orders"), link("users", "Users", "users"),
		folded("settings", "Settings", false), behind("settings", link("billing", "Billing", "billing")),
		folded("trips", "Trips", false), behind("trips", link("archive", "Archive", "archive")),
		button("cancel", "Cancel", ""), button("add", "Add", ""), button("close", "Close", ""), button("preview", "Preview", ""), button("publish", "Publish", ""),
		button("save", "Save", ""), button("saveAs", "Save as", ""), button("delete", "Delete", ""))
	trips = table([]string{"1041 Lisbon Ada", "1042 Oslo Kim", "1043 Faro 张三"}, "Edit", "Cancel", "Refund", "Delete")
)

func TestManualActions(t *testing.T) {
	expect(t, portal, map[string]string{
		"open the Travel Guide":      "click guide; done",
		"switch to the Activity tab": "click activity; done",
		"go to page 2":               "click p2; done",
		"翻到第2页":                      "click p2; done",
		"save as draft":              "click draft; done",
		"search for Porto":           "fill q=Porto; Enter q; done",
		"搜索波尔图":                      "fill q=波尔图; Enter q; done",
		"expand Advanced options":    "click advanced; done",
		"展开高级选项":                     "click advanced; done",
		"collapse Filters":           "click filters; done",
		"press Enter":                "Enter; done",
		"按回车":                        "Enter; done",
		"press Ctrl+K":               "Control+k; done",
		"press the Home key":         "Home; done",
		"scroll to the bottom":       "scroll down; done",
		"向下滚动":                       "scroll down; done",
		"hover over Account":         "hover over @account; done",
		"focus the search box":       "click q; done",
		"drag Task A onto Done":      "drag @task to @column; done",
		"把任务A拖到已完成":                  "drag @taskZh to @columnZh; done",
		"go back":                    "back; done",
		"后退":                         "back; done",
		"reload":                     "reload; done",
		"刷新":                         "reload; done",
		"go to https://example.com":  "open https://example.com; done",
		"go to /admin":               "open http://site.test/admin; done",
	})
	expect(t, booking, map[string]string{
		"click Save":                                 "click save; done",
		"点击保存":                                       "click save; done",
		"type Mira into First name":                  "fill first=Mira; done",
		"set Title to Field notes":                   "fill title=Field notes; click save; done",
		"clear Notes":                                "fill notes=; done",
		"Name: Ada King, Email: ada@x.org":           "fill name=Ada King; fill mail=ada@x.org; done",
		"name=Ada; age=36":                           "fill name=Ada; fill age=36; done",
		`append " (old)" to the Title`:               "append title= (old); done",
		`add "PS" to the end of Notes`:               "append notes=PS; done",
		"leave Phone blank":                          "fill phone=; done",
		"don't change the Role":                      "done",
		"select Business from Class":                 "select class=Business; done",
		"pick Window":                                "tick window; done",
		"drag the Volume slider to 40":               "fill volume=40; done",
		"tick Meal":                                  "tick meal; done",
		"turn Alerts off":                            "untick alerts; click save; done",
		"make sure Remember me is ticked":            "tick remember; done",
		"toggle Dark mode":                           "tick dark; done",
		"submit":                                     "click save; done",
		"send the form":                              "click save; done",
		"set City to Oslo, don't submit":             "fill city=Oslo; done",
		"set City to Oslo without saving":            "fill city=Oslo; done",
		"tick Dark mode, don't tick Meal or Bicycle": "tick dark; done",
		"don't tick Meal or Bicycle. Tick Bicycle":   "abstained",
	})
	expect(t, chineseForm, map[string]string{
		"在城市里输入杭州":       "fill city=杭州; done",
		"把标题改为春季促销":      "fill title=春季促销; click send; done",
		"姓名：张三，电话：555":   "fill name=张三; fill phone=555; done",
		"在备注末尾追加加急":      "append notes=加急; done",
		"电话留空":           "fill phone=; done",
		"从国家下拉框中选择挪威":    "select country=挪威; done",
		"勾选餐食":           "tick meal; done",
		"取消勾选订阅":         "untick news; done",
		"提交":             "click send; done",
		"把标题改为春季促销，不要提交": "fill title=春季促销; done",
	})
	expect(t, form(box("mail", "Mail"), ticked(box("phone", "Phone")), box("fax", "Fax")), map[string]string{
		"tick all the checkboxes": "tick mail; tick fax; done",
		"select all except Fax":   "tick mail; done",
		"select nothing":          "untick phone; done",
		"全选":                      "tick mail; tick fax; done",
	})
	expect(t, trips, map[string]string{"tick the first two rows": "tick box1; tick box2; done", "删除张三那一行": "click delete3; done"})
	expect(t, table([]string{"Hello", "Blue Mug"}, "Delete", "Add to cart"), map[string]string{
		"delete the post called Hello": "click delete1; done",
		"add the Blue Mug to the cart": "click add2; done",
	})
	expect(t, form(link("date", "Date", "?sort=date&dir=desc"), link("price", "价格", "?sort=price&dir=asc"), selectOf("status", "Status", "Any", "Closed"), sendButton("apply", "Apply")), map[string]string{
		"sort by Date, descending": "click date; done",
		"按价格从低到高排序":                "click price; done",
		"filter by status Closed":  "select status=Closed; click apply; done",
	})
	expect(t, form(typed("textarea", field("text", "Reply")), sendButton("send", "Send")), map[string]string{`reply with "Thanks"`: "fill text=Thanks; click send; done"})

	r := &run{page: portal(), react: func(r *run, _ *saccadev1.Step) { r.get("review").InViewport = true }}
	r.want(t, "scroll to Reviews", "scroll down in @review; done")
}

// leading gives a run in which each of some elements leads to another page.
func leading(first func() *saccadev1.Observation, pages map[string]func() *saccadev1.Observation) *run {
	return &run{page: first(), looks: true, react: func(r *run, step *saccadev1.Step) {
		if next := pages[step.GetTarget().GetRef()]; next != nil && step.GetAction().GetFill() == nil {
			r.page = next()
		}
	}}
}

func TestManualLoginsAndSearches(t *testing.T) {
	login := form(field("user", "Username"), typed("password", field("pass", "Password")), sendButton("in", "Sign in"))
	for _, goal := range []string{"log in as mira with password fern-9", "sign in with mira / fern-9", "用账号 mira 和密码 fern-9 登录", "用户名填mira密码填fern-9点登录"} {
		(&run{page: login()}).want(t, goal, "fill user=mira; fill pass=fern-9; click in; done")
	}
	results := map[string]func() *saccadev1.Observation{"q": form(link("json", "json", "json"), link("kettles", "Kettles", "kettles"))}
	leading(portal, results).want(t, `look up "json" and open it`, "fill q=json; Enter q; click json; done")
	leading(portal, results).want(t, "search for kettles and open it", "fill q=kettles; Enter q; click kettles; done")
}

func TestManualCreatingAndRenaming(t *testing.T) {
	named := form(field("name", "Name"), sendButton("save", "Save"))
	pages := map[string]func() *saccadev1.Observation{
		"tag": named, "rename1": named, "user": form(field("user", "Username"), sendButton("save", "Save")), "tagZh": form(field("name", "名称"), sendButton("save", "保存")), "save": form(),
	}
	start := form(button("tag", "New tag", ""), button("user", "Add user", ""))
	leading(start, pages).want(t, "create a tag called Travel", "click tag; fill name=Travel; click save; done")
	leading(start, pages).want(t, "create a tag called Travel, but don't save", "click tag; fill name=Travel; done")
	leading(start, pages).want(t, "add a user with username kim", "click user; fill user=kim; click save; done")
	leading(form(button("tagZh", "新建标签", "")), pages).want(t, "新建一个名为旅行的标签", "click tagZh; fill name=旅行; click save; done")
	leading(table([]string{"Drafts", "Sent"}, "Rename"), pages).want(t, "rename Drafts to Ideas", "click rename1; fill name=Ideas; click save; done")
}

func TestManualWaits(t *testing.T) {
	for _, c := range []struct{ text, goal, want string }{
		{"Finished", "wait for Finished to appear", "done"},
		{"Loading", "wait for Finished to appear", "check_failed"},
		{"Finished", "wait until Loading disappears", "done"},
		{"Loading", "wait until Loading disappears", "check_failed"},
		{"完成", "等待完成出现", "done"},
		{"Finished", "when Finished appears, click Close", "click close; done"},
		{"Loading", "when Finished appears, click Close", "check_failed"},
	} {
		r := &run{page: desk()}
		r.page.Text = c.text
		r.want(t, c.goal, c.want)
	}
}

func TestManualDialogs(t *testing.T) {
	for _, c := range []struct{ kind, goal, want string }{
		{"confirm", "delete it and confirm", "accept the dialog"},
		{"confirm", "delete it", "accept the dialog"},
		{"confirm", "click Delete and dismiss the dialog", "dismiss the dialog"},
		{"confirm", "点击 Delete，确认", "accept the dialog"},
		{"confirm", "点击 Delete，取消", "dismiss the dialog"},
		{"prompt", "click Delete and type Spring into the prompt", "accept the dialog Spring"},
		{"alert", "click Delete", "accept the dialog"},
	} {
		r := &run{page: desk(), react: func(r *run, step *saccadev1.Step) {
			if step.GetAction().GetClick() != nil {
				r.page.Dialog = &saccadev1.Dialog{Kind: c.kind, Message: "Are you sure?"}
			}
		}}
		r.want(t, c.goal, "click delete; "+c.want+"; done")
	}
}

func TestManualEverydayPhrasings(t *testing.T) {
	expect(t, ticket, map[string]string{
		"assign it to Ada King": "select owner=Ada King; click save; done",
		"mark it as resolved":   "select status=Resolved; click save; done",
		"make it private":       "tick private; click save; done",
	})
	expect(t, preferences, map[string]string{"disable comments": "untick comments; click save; done"})
	expect(t, files, map[string]string{"turn on hidden files": "tick dots; done", "show 50 files per page": "select per=50; done"})
	expect(t, tickets, map[string]string{
		"go to the third page":              "click p3; done",
		"show only tickets with status New": "select status=New; click apply; done",
		"export as CSV":                     "click csv; done",
		"open ticket 42 for editing":        "click edit42; done",
	})
}

func TestManualRecordsByAWordOfTheirTitle(t *testing.T) {
	pages := map[string]func() *saccadev1.Observation{"t42": ticket, "row2": ticket}
	leading(tickets, pages).want(t, "open the VPN ticket", "click t42; done")
	leading(table([]string{"Oslo", "Lamp is broken in cabin 4"}, "Edit"), pages).want(t, "open the ticket about the broken lamp", "click row2; done")
}

func TestManualSayingWhichElement(t *testing.T) {
	expect(t, trips, map[string]string{
		"click Cancel in the Oslo row":                    "click cancel2; done",
		"click Edit next to Ada":                          "click edit1; done",
		"find order 1042 and click Refund":                "click refund2; done",
		"点击 Oslo 那一行的取消":                                  "click cancel2; done",
		"click the second Cancel button":                  "click cancel2; done",
		"click the second-to-last link":                   "click row2; done",
		"click Delete in row 3":                           "click delete3; done",
		"点击倒数第二个 Edit":                                    "click edit2; done",
		"Oslo 那一行的 Edit 点一下":                              "click edit2; done",
		"there's a Refund link in the Oslo row, click it": "click refund2; done",
	})
	expect(t, table([]string{"Night trains", "Oslo", "Lamp is broken in cabin 4"}, "Edit"), map[string]string{
		`open the post "Night trains"`:            "click row1; done",
		"open the Oslo booking":                   "click row2; done",
		"hover over Oslo and click its Edit link": "hover over @row2; click edit2; done",
	})
	expect(t, portal, map[string]string{
		"under Posts click Add New":         "click newPost; done",
		"type Oslo into the top search box": "fill q=Oslo; done",
		"在顶部搜索框输入 Oslo":                     "fill q=Oslo; done",
		"click Help in the footer":          "click help2; done",
		"in the sidebar, open Plugins":      "click plugins; done",
		"左侧菜单里点 Plugins":                    "click plugins; done",
	})
	expect(t, booking, map[string]string{
		`tick the box starting with "Email me"`: "tick mentions; done",
		"change the 30 in the rows box to 10":   "fill rows=10; click save; done",
	})
}

func TestManualJoiningClauses(t *testing.T) {
	for _, goal := range []string{
		"tick Meal, click Save", "Tick Meal. Click Save.", "tick Meal and click Save", "tick Meal then click Save", "勾选 Meal 并点击 Save", "勾选 Meal 再点击 Save", "勾选 Meal 然后点击 Save",
		"tick Meal\nclick Save", "- tick Meal\n- click Save", "1. tick Meal\n2. click Save", "(1) tick Meal (2) click Save", "Step 1: tick Meal\nStep 2: click Save", "第一步：勾选 Meal\n第二步：点击 Save",
		"click Save after ticking Meal", "before saving, tick Meal", "tick Meal, clcik Save",
	} {
		(&run{page: booking()}).want(t, goal, "tick meal; click save; done")
	}
	expect(t, portal, map[string]string{
		"Settings > General":         "click settings; click general; done",
		"Settings → Reading":         "click settings; click reading; done",
		"open Admin / Users":         "click admin; click users; done",
		"click Settings click Users": "click settings; click users; done",
		"click Next twice":           "click next; click next; done",
		"click Next 3 times":         "click next; click next; click next; done",
		"点击两次下一页":                    "click next; click next; done",
	})
	expect(t, booking, map[string]string{
		"tick Meal and Bicycle":                       "tick meal; tick bike; done",
		"set City to Oslo and Zip to 0150":            "fill city=Oslo; fill zip=0150; click save; done",
		"type 4711 into PIN (same for Repeat PIN)":    "fill pin=4711; fill pin2=4711; done",
		`name "Ada" city "Oslo" save`:                 "fill name=Ada; fill city=Oslo; click save; done",
		"alerts off, role admin, quantity -> 3, save": "untick alerts; select role=Admin; fill quantity=3; click save; done",
	})
	expect(t, chineseForm, map[string]string{"提交之前先勾选条款": "tick terms; click send; done"})
	expect(t, account, map[string]string{"set the password to fern-9 and repeat it": "fill pass=fern-9; fill again=fern-9; click create; done"})
	sentence := func() *saccadev1.Observation {
		s := newSheet("Schedule")
		s.line("", toggle("once", "radio", "once", ""))
		s.line("", toggle("repeat", "radio", "repeat", ""), field("days", "every"))
		return s.Observation
	}
	expect(t, sentence, map[string]string{"pick repeat every 3": "tick repeat; fill days=3; done"})
}

func TestManualRemarks(t *testing.T) {
	expect(t, desk, map[string]string{
		"could you open Tickets, thanks":                          "click tickets; done",
		"click Save to save it":                                   "click save; done",
		"The printer is jammed. Open Tickets":                     "click tickets; done",
		"I moved, so open Addresses":                              "click addresses; done",
		"I need to cancel my order. Open Orders and click Cancel": "click orders; click cancel; done",
		"Click Add. A dialog appears.":                            "click add; done",
		"open Billing, it's under Settings":                       "click settings; click billing; done",
		"press Preview rather than Publish":                       "click preview; done",
		"click Save (not Save as)":                                "click save; done",
		"I am a student. Click Save":                              "abstained",
		"I want a refund. Click Orders":                           "abstained",
		"Click Delete. It is the second one":                      "abstained",
		"Who is in the team? Open Users":                          "click users; target_missing",
	})
	expect(t, booking, map[string]string{
		`type "Ada" into Name (without quotes)`:                    "fill name=Ada; done",
		"set Title to Jam for this ticket":                         "fill title=Jam; click save; done",
		"set Title to Jam, leaving the rest alone":                 "fill title=Jam; click save; done",
		"set Rows to 10 (currently 30)":                            "fill rows=10; click save; done",
		"set Rows to 10. I'll press Save myself":                   "fill rows=10; done",
		"set Rows to 10, but it must not be saved":                 "fill rows=10; done",
		"tick Meal only":                                           "abstained",
		"tick Meal, nothing else":                                  "abstained",
		"I want a window seat, so click Save":                      "abstained",
		"I don't like the meal, so type 2 into Age and click Save": "fill age=2; abstained",
	})
	expect(t, form(box("meal", "Meal"), box("bike", "Bicycle")), map[string]string{"tick Meal only": "tick meal; done", "tick Meal, nothing else": "tick meal; done"})
}

func TestManualTexts(t *testing.T) {
	expect(t, booking, map[string]string{
		"type Hello, world into Notes":   "fill notes=Hello, world; done",
		`Notes: "Stop, then click Save"`: "fill notes=Stop, then click Save; done",
		"type “a, b” into Notes":         "fill notes=a, b; done",
		"type 「a, b」 into Notes":         "fill notes=a, b; done",
		"type «a, b» into Notes":         "fill notes=a, b; done",
		"type `a, b` into Notes":         "fill notes=a, b; done",
		"type **a, b** into Notes":       "fill notes=a, b; done",
		"type 15 minutes into Timeout":   "fill timeout=15; done",
		"type my address into Notes":     "no_text_source",
		"Name = kim / Email = k@x.org":   "abstained",
		"type Ada":                       "abstained",
	})
	given := []*saccadev1.Text{{Name: "email", Value: "m@x.org"}}
	(&run{page: booking(), texts: given}).want(t, "fill in the email", "fill mail=m@x.org; done")
	(&run{page: booking(), texts: given}).want(t, "type {email} into Contact", "fill contact=m@x.org; done")
}

func TestManualChinese(t *testing.T) {
	page := form(ticked(box("debug", "Debug")), box("meal", "Meal"), box("bike", "Bike"), field("from", "From"), field("to", "To"), selectOf("seat", "Seat", "Window", "Aisle"), sendButton("save", "Save"))
	expect(t, page, map[string]string{
		"把 Debug 的勾去掉":                "untick debug; done",
		"Seat 那一栏选 Aisle":             "select seat=Aisle; done",
		"Meal 和 Bike 都勾上":             "tick meal; tick bike; done",
		"From 和 To 分别填 Oslo 和 Bergen": "fill from=Oslo; fill to=Bergen; done",
		"点 Save 保存":                   "click save; done",
		"勾选 Meal，其他的别动":               "tick meal; done",
		"列表太长了，勾选 Meal":               "tick meal; done",
		"帮我报名：From 填 Oslo，点保存":        "fill from=Oslo; click save; done",
		"點擊儲存":                        "click save; done",
		"点击“保存”":                      "target_missing",
	})
	expect(t, desk, map[string]string{"Trips 下面有个 Archive，点进去": "click trips; click archive; done"})
	expect(t, portal, map[string]string{"点击下一页": "click next; done", "点击新建问题": "click issue; done"})
}

func TestManualWhatNeedsAModel(t *testing.T) {
	for _, goal := range []string{
		"tick Meal if it is free", "click Next until you see Oslo", "click the cheapest flight", "tick all the blue ones",
		"enter the total", "how many users are there?", "check whether Meal is ticked", "find me a cheap trip",
	} {
		(&run{page: travel()}).want(t, goal, "abstained")
	}
	expect(t, trips, map[string]string{"delete all spam comments": "target_missing", "book a table": "target_missing"})
	expect(t, portal, map[string]string{"click Most Popular": "click popular; done"})
}

func TestManualMatching(t *testing.T) {
	expect(t, portal, map[string]string{
		"open the night train": "click trains; done",
		"open Inbox":           "click inbox; done",
		"click log in":         "click account; click signin; done",
		"点击登录":                 "click account; click signin; done",
		"click Save":           "target_missing",
		`click "Travel"`:       "target_missing",
		"click Add New":        "abstained",
	})
	expect(t, form(field("name", "Customer name"), toggle("xl", "radio", "Extra wide", ""), ticked(box("meal", "Meal")), link("a", "Guide", "guide"), link("b", "Guide", "guide")), map[string]string{
		"type Ada into name": "fill name=Ada; done",
		"pick Wide":          "target_missing",
		"tick Meal":          "done",
		"click Guide":        "click a; done",
	})
	grid := form(button("grid", "Show grid", ""))
	(&run{page: grid(), react: func(r *run, _ *saccadev1.Step) { r.get("grid").Name = "Hide grid" }}).want(t, "turn on the grid", "click grid; done")
	(&run{page: grid()}).want(t, "turn on the grid", "click grid; abstained")
	(&run{page: form(folded("grid", "Show grid", true))()}).want(t, "turn on the grid", "done")
	(&run{page: booking()}).want(t, "type "+strings.Repeat("word ", 121)+"into Notes", "abstained")
}
