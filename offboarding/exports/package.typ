// The PDF's look. Its words come from package.json, as the blocks of blocks.py.
#let package = json("package.json")
#let (ink, muted, accent, warning, rule, sunken) = (
  "1C2224", "5F686B", "0F6B63", "A82A22", "D9D6CF", "F1F0EC",
).map(rgb)

#set document(title: package.title, author: "Handover")
#set text(font: "Libertinus Serif", size: 11pt, fill: ink, lang: "en", region: "gb", hyphenate: false)
#set par(leading: 0.58em, spacing: 0.75em)
#set page(paper: "a4", margin: (x: 22mm, top: 22mm, bottom: 24mm), footer: context if here().page() > 1 {
  set text(size: 8.5pt, fill: muted)
  grid(columns: (1fr, auto), gutter: 1em, package.title, counter(page).display("1 of 1", both: true))
})
#show heading.where(level: 1): it => block(
  above: 1.9em, below: 0.9em, width: 100%, inset: (bottom: 0.45em), stroke: (bottom: 1.2pt + accent), sticky: true,
  text(size: 20pt, it.body),
)
#show heading.where(level: 2): set text(size: 14.5pt)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.7em)
#show heading.where(level: 3): set text(size: 12.5pt, fill: accent)
#show heading.where(level: 3): set block(above: 1.6em, below: 0.7em)
#show outline.entry.where(level: 1): set block(above: 0.9em)
#show outline.entry.where(level: 1): strong

// A long name or path may break after any of its separators.
#let breakable(words) = words.replace(
  regex("\\S{24,}"), long => long.text.replace(regex("[_/]"), found => found.text + "\u{200B}"),
)

#let run(each) = {
  let words = breakable(each.text)
  let shown = if each.look == "strong" { strong(words) }
    else if each.look == "label" { text(fill: muted, words) }
    else if each.look == "mark" { text(size: 8.5pt, fill: muted, style: "italic", words) }
    else if each.look == "warning" { text(size: 8.5pt, fill: warning, weight: "bold", words) }
    else if each.look == "cite" { text(size: 8pt, "\u{A0}" + words) }
    else { words }
  if each.link in package.anchors { link(label(each.link), text(fill: accent, shown)) } else { shown }
}

#let line(each) = {
  for anchor in each.anchors [#metadata(none)#label(anchor)]
  each.runs.map(run).join()
}

#let numbered(mark, width, body) = grid(columns: (width, 1fr), text(fill: accent, weight: "bold", mark), body)

#let draw(each) = {
  if each.kind == "heading" {
    if each.anchors.any(anchor => anchor in ("section-abstract", "section-details", "sources")) { pagebreak(weak: true) }
    let is-listed = each.number < 3 or each.anchors.len() > 1
    for anchor in each.anchors [#metadata(none)#label(anchor)]
    heading(level: each.number, outlined: is-listed, each.runs.map(run).join())
  } else if each.kind == "row" {
    block(
      width: 100%, above: 0.65em, inset: (top: 0.6em), stroke: (top: 0.5pt + rule), breakable: each.blocks.len() > 3,
      grid(columns: (42mm, 1fr), column-gutter: 4mm, line(each), each.blocks.map(draw).join()),
    )
  } else if each.kind == "note" {
    numbered("", 1.6em, line(each))
  } else if each.kind in ("item", "lead") {
    block(above: 1.1em, below: 0.6em, sticky: true, line(each))
    each.blocks.map(draw).join()
  } else if each.kind == "step" {
    numbered(str(each.number) + ".", 1.6em, line(each))
  } else if each.kind == "source" {
    set text(size: 8.5pt, fill: muted)
    numbered(str(each.number), 2.4em, line(each))
  } else if each.kind == "command" {
    block(width: 100%, fill: sunken, inset: 0.55em, radius: 3pt, raw(each.runs.first().text, block: true))
  } else if each.kind == "screenshot" {
    let (name, alt) = (str(each.screenshot.first()) + ".jpg", each.runs.first().text)
    context {
      let size = measure(image(name))
      let fitted = if size.height > size.width { (height: 9cm) } else { (width: 100%) }
      numbered("", 1.6em, box(stroke: 0.5pt + rule, image(name, alt: alt, ..fitted)))
    }
  } else if each.kind == "picture" {
    if package.picture_width != none { image("flows.png", width: package.picture_width * 1cm, alt: "Which file feeds which") }
  } else if each.kind == "context" {
    block(sticky: true, text(size: 10pt, fill: muted, line(each)))
  } else {
    block(line(each))
  }
}

#v(14mm)
#text(size: 10pt, fill: accent, weight: "bold", tracking: 0.12em)[HANDOVER]
#block(above: 1em, below: 0.9em, text(size: 27pt, weight: "bold", package.title))
#text(size: 12pt, fill: muted, package.particulars)
#block(above: 1.4em, below: 2em, package.how_to_read)
#outline(title: none, indent: 1.2em)
#for each in package.blocks { draw(each) }
