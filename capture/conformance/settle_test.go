package conformance

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

const (
	turnGreen = `<style>@keyframes g{from{background:red}to{background:lime}}</style>`
	slowBox   = turnGreen + `<div class=box style="animation:g 600s both"></div>`
)

func script(code string) string { return "<script>" + code + "</script>" }

func inShadow(mode, content string) string {
	return `<div id=host></div>` + script(fmt.Sprintf("host.attachShadow({mode:%q}).innerHTML=%q", mode, `<style>.box{width:100px;height:100px}</style>`+content))
}

type settling struct {
	body string
	// watched is set where the page must be seen from its start.
	watched bool
}

func TestPagesSettleWithNoWarning(t *testing.T) {
	cases(t, map[string]settling{
		"long animation":             {body: slowBox},
		"delayed animation":          {body: turnGreen + `<div class=box style="animation:g 1s 600s both"></div>`},
		"transition":                 {body: `<div class=box style="transition:background 600s"></div>` + script(`document.body.offsetTop;ok()`)},
		"scripted animation":         {body: box + script(`document.querySelector('.box').animate({background:['red','lime']},{duration:6e5,fill:'both'})`)},
		"chained animations":         {body: turnGreen + `<p style="animation:g 600s" onanimationend="this.remove();ok()">.</p>` + box},
		"pseudo-element":             {body: turnGreen + `<style>p::after{content:"";display:block;width:100px;height:100px;animation:g 600s both}</style><p>`},
		"SVG animation":              {body: `<svg><rect width=100 height=100 fill=red><animate attributeName=fill from=red to=lime dur=600s fill=freeze /></rect></svg>`},
		"animation frames":           {body: box + script(`const t0=performance.now();(function f(){performance.now()-t0>1500?ok():requestAnimationFrame(f)})()`)},
		"open shadow root":           {body: inShadow("open", slowBox)},
		"closed shadow root":         {body: inShadow("closed", slowBox), watched: true},
		"frame":                      {body: framed("", slowBox)},
		"frame of another site":      {body: framed("OTHER", slowBox)},
		"GIF":                        {body: `<img src=/_/moving.gif><img src="/_/green.svg?ms=300">`},
		"GIF as a background":        {body: `<div class=box style="background:url(/_/moving.gif)"></div><img src="/_/green.svg?ms=300">`, watched: true},
		"video":                      {body: `<video src=/_/moving.webm autoplay muted></video><img hidden src="/_/green.svg?ms=600">`},
		"slow picture":               {body: `<img class=box src="/_/green.svg?ms=1200">`},
		"slow background":            {body: box + script(`onload=()=>document.querySelector('.box').style.backgroundImage='url(/_/green.svg?ms=1200)'`)},
		"late style sheet":           {body: box + script(`onload=()=>document.head.insertAdjacentHTML('beforeend','<link rel=stylesheet href="/_/ok.css?ms=1200">')`)},
		"late module":                {body: box + script(`setTimeout(()=>import('/_/ok.js?ms=1000'),200)`)},
		"chained requests":           {body: box + script(`fetch('/_/a?ms=600').then(r=>r.text()).then(()=>setTimeout(()=>{const x=new XMLHttpRequest;x.open('GET','/_/b?ms=600');x.onload=()=>ok();x.send()},300))`)},
		"slow request":               {body: box + script(`fetch('/_/a?ms=3500').then(()=>ok())`), watched: true},
		"request in a frame":         {body: framed("OTHER", box+script(`fetch('/_/a?ms=1000').then(()=>ok())`))},
		"short timer":                {body: box + script(`setTimeout(ok,1500)`)},
		"long timer stands":          {body: green + script(`setTimeout(()=>document.querySelector('.box').className='box',30000)`)},
		"worker":                     {body: box + script(`new Worker(URL.createObjectURL(new Blob(['setTimeout(()=>postMessage(1),300)'],{type:'text/javascript'}))).onmessage=()=>ok()`)},
		"polling":                    {body: green + script(`setInterval(()=>fetch('/_/poll'),200)`)},
		"dialogs":                    {body: box + script(`alert('a');setTimeout(()=>confirm('b')&&ok(),100);onbeforeunload=e=>e.preventDefault()`)},
		"redirect by script":         {body: box + script(`setTimeout(()=>location='/_/page?body=`+`%3Cdiv+class%3D%22box+ok%22%3E',300)`)},
		"redirect by meta":           {body: box + `<meta http-equiv=refresh content="1;url=/_/page?body=%3Cdiv+class%3D%22box+ok%22%3E">`},
		"lazy picture":               {body: gap(6000) + `<img class=box loading=lazy src="/_/green.svg?ms=500">`},
		"lazy by observer":           {body: `<style>html{scroll-behavior:smooth}</style>` + gap(2000) + `<img class=box id=i>` + gap(1000) + script(`new IntersectionObserver(([e])=>{if(e.isIntersecting)i.src='/_/green.svg?ms=300'}).observe(i)`)},
		"lazy by scroll handler":     {body: gap(2000) + box + gap(1000) + script(`let t;onscroll=()=>{clearTimeout(t);t=setTimeout(()=>{const r=document.querySelector('.box').getBoundingClientRect();if(r.top<innerHeight&&r.bottom>0)ok()},100)}`)},
		"shown only in view":         {body: gap(2000) + box + gap(1000) + script(`new IntersectionObserver(([e])=>e.target.classList.toggle('ok',e.isIntersecting)).observe(document.querySelector('.box'))`)},
		"revealed by a running loop": {body: gap(2000) + `<div class="box ok" id=b style="opacity:0"></div>` + gap(600) + script(`let n=0;(function f(){const want=b.getBoundingClientRect().top<innerHeight?50:0;if(n!=want)b.style.opacity=(n+=n<want?1:-1)/50;requestAnimationFrame(f)})()`), watched: true},
		"first move of the mouse":    {body: `<style>.box:hover{background:red}</style>` + box + script(`document.body.addEventListener('mousemove',()=>ok())`)},
		"splash screen":              {body: `<p id=splash>Loading…</p>` + box + script(`setTimeout(()=>{splash.remove();ok()},4000)`)},
		"hidden from robots":         {body: box + script(`navigator.webdriver||ok()`), watched: true},
		"reacts to its size":         {body: green + `<style>.box{transition:background 60s}@media(max-width:9px){.box{background:red}}</style>` + script(`matchMedia('(max-width:9px)').onchange=()=>document.querySelector('.box').className='box'`)},
		"skipped content":            {body: gap(5000) + `<section style="content-visibility:auto;contain-intrinsic-size:1px">` + green + `</section>`},
	}, func(t *testing.T, s *subject, c settling) {
		if c.watched {
			s.watches(t)
		}
		got := s.shoot(t, page(t, c.body))
		wantGreen(t, got)
		if len(got.Warnings)+len(got.Gaps) > 0 || got.Status != http.StatusOK || len(got.Screens) != 1 {
			t.Errorf("got HTTP %d, %d screens, the warnings %q and the gaps %q", got.Status, len(got.Screens), got.Warnings, got.Gaps)
		}
	})
}

// MS is 0 on one side and 700 on the other.
func TestASlowSideLooksLikeAFastOne(t *testing.T) {
	const delay = `<img hidden src="/_/green.svg?ms=MS">`
	cases(t, map[string]settling{
		"spinner":  {body: `<style>@keyframes r{to{rotate:360deg}}</style><div class=box style="animation:r 1.3s linear infinite"></div><progress></progress>` + delay},
		"caret":    {body: `<input id=q value=tickets>` + script(`setTimeout(()=>q.focus(),MS)`) + delay},
		"marquee":  {body: `<marquee>Tickets on sale</marquee>` + delay},
		"font":     {body: `<style>@font-face{font-family:B;src:url(/_/font?ms=MS);font-display:swap}</style><p style="font-family:B,serif">Season tickets`},
		"carousel": {body: `<p id=p></p>` + script(`let n=0;setInterval(()=>p.textContent='Slide '+n++,130)`) + delay, watched: true},
		"slides": {body: `<p id=p style="transition:margin .3s">0</p>` + script(`let n=0;const next=()=>{p.textContent=++n;p.style.marginLeft=n%2*40+'px'};p.ontransitionend=()=>setTimeout(next,800);setTimeout(next,800);`+
			`(function f(){for(let i=0;i<MS*100;i++)window.sum=Math.sin(i);requestAnimationFrame(f)})()`), watched: true},
		"canvas": {body: `<canvas id=c></canvas>` + script(`(function f(t){c.width=300;c.getContext('2d').fillRect(t/9%280,0,20,20);requestAnimationFrame(f)})(0)`) + delay, watched: true},
	}, func(t *testing.T, s *subject, c settling) {
		if c.watched {
			s.watches(t)
		}
		if s.classic { // whose 2 s of quiet outlast the slow side
			s.leads(t)
		}
		fast, slow := s.shoot(t, page(t, strings.ReplaceAll(c.body, "MS", "0"))), s.shoot(t, page(t, strings.ReplaceAll(c.body, "MS", "700")))
		if !bytes.Equal(fast.Screens[0].PNG, slow.Screens[0].PNG) {
			t.Error("the screenshots differ")
		}
	})
}

func TestAWaitThatRunsOutIsNamed(t *testing.T) {
	type wait struct {
		settling
		warning string
		// gap is set if it may hide a difference.
		gap bool
	}
	cases(t, map[string]wait{
		"long poll":      {settling{script(`fetch('/_/forever?ms=600000')`), true}, "/_/forever", false},
		"awaited reply":  {settling{`<p>Loading…</p>` + script(`fetch('/_/forever?ms=600000')`), true}, "/_/forever", true},
		"picture":        {settling{body: `<img src="/_/green.svg?ms=600000">`}, "/_/green.svg", true},
		"counting pixel": {settling{body: `<img width=1 height=1 src="/_/green.svg?ms=600000">`}, "/_/green.svg", false},
		"loop":           {settling{`<p id=p></p>` + script(`let n=0;setInterval(()=>p.textContent=n++,100)`), true}, "keeps changing", false},
	}, func(t *testing.T, s *subject, c wait) {
		if c.watched {
			s.watches(t)
		}
		if !c.gap || c.watched {
			s.leads(t)
		}
		r := page(t, green+c.body)
		if r.Timeout = 16 * time.Second; s.classic { // it answers slowly while a page loads
			r.Timeout *= 2
		}
		got := s.shoot(t, r)
		wantGreen(t, got)
		if c.gap {
			wantGap(t, got, c.warning)
		} else if wantWarning(t, got, c.warning); len(got.Gaps) > 0 {
			t.Errorf("got the gaps %q", got.Gaps)
		}
	})
}
