package replay

import "github.com/saccade-run/saccade/services/lazy"

// What a goal may say.
var (
	// dated goals mean something else on another day.
	dated = lazy.Regexp(`(?i)\b(today|tonight|tomorrow|yesterday|(this|next|last) (week(end)?|month|year|\w+day)|in \d+ (day|week)s?)\b|[今明昨后前]天|[本这下上]个?(周|星期|月)`)
	// ranking goals choose by comparison, so their target depends on its neighbours.
	ranking = lazy.Regexp(`(?i)\b(first|second|third|[a-z]+(rth|fth|xth|nth|hth)|\d+(st|nd|rd|th)|last|final|top|bottom|most|least|best|worst|` +
		`(new|old|lat|earli|cheap|dear|pric[ei]|high|low|larg|small|bigg|long|short|near|clos|soon|fast|slow|few|great|young|heavi|light)est|` +
		`every|each|all|any|random|next \w+ (one|slot)|(row|item|result|number|no\.) ?#?\d)\b|第|最|所有|全部|每`)
	// dateLike values are written as their field wants them, which another value may not be.
	dateLike = lazy.Regexp(`\d[-/.]\d\d?[-/.]\d|\pL{3} \d\d?,? \d{4}|\d \pL{3,} \d{4}`)
)

// What a page may say.
var (
	// searching names a field that narrows down what the page lists.
	searching = lazy.Regexp(`(?i)\b(search|find|filter|query)\b|搜|查|筛`)
	// age is the one part of a target's words that changes while the target stays the same.
	age = lazy.Regexp(`(?i)\b(just now|(about )?(an?|\d+) ?[a-z]+\.? ago)\b|刚刚|\d+ ?(秒|分钟|小时|天)前`)
	// varying is what differs between two outcomes that are the same: ids, dates and times.
	varying = lazy.Regexp(`(?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\d+([.,:/-]\d+)+( ?[ap]m\b)?|\b(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b,? |` +
		`\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\b\.? \d+`)
	// confirming lines are an action's effect, though the page does not mark them as messages.
	confirming = lazy.Regexp(`(?i)\b(success\w*|saved|sent|thanks?|done|completed?|updated|created|added|removed|deleted|placed|confirmed|submitted|booked|reserved)\b|成功|已`)
	// alarming is matched against an outline, which is in lower case and has its words spaced out.
	alarming = lazy.Regexp(`\b(error|fail(s|ed|ure)?|invalid|incorrect|wrong|denied|declined|rejected|refused|expired|forbidden|unauthori[sz]ed|unavailable|unable|` +
		`sorry|oops|cannot|(can|couldn|wasn|didn|isn|won) t|(could|was|were|did) not|not (saved|sent|found|allowed|available)|no (results?|match(es)?)|` +
		`try again|out of stock|sold out|already (exists|taken|in use)|is required|too many)\b|错 误|失 败|无 效|无 法|不 能|抱 歉|售 罄`)
)
