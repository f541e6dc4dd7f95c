#let tones = (
  good: rgb("#1a7f4b"), bad: rgb("#b3261e"), doubtful: rgb("#96640a"), neutral: rgb("#27548a"),
)
#let quiet = luma(75)
#let fonts = ((name: "Libertinus Serif", covers: regex("[α-ω]")), "New Computer Modern", "Libertinus Serif")

#let words(body) = math.class("normal", box(text(font: fonts, body)))
#let grouped(body) = math.class("normal", body)
#let mark(tone, body) = box(
  fill: tones.at(tone).lighten(88%), inset: (x: 0.35em), outset: (y: 0.25em), radius: 2pt,
  text(fill: tones.at(tone), weight: "bold", size: 0.9em, body),
)
#let aside(body) = text(size: 0.9em, fill: quiet, body)
#let lead(body) = block(sticky: true, below: 0.7em, body)
#let framed(tone, is-short, body) = context block(
  breakable: not is-short and measure(body, width: 42em.to-absolute()).height > 12cm,
  width: 100%, inset: (left: 0.9em, right: 0.6em, y: 0.8em),
  fill: tones.at(tone).lighten(95%), stroke: (left: 1.5pt + tones.at(tone)), body,
)

// A formula without a joint is shrunk, so that it never leaves the page.
#let fitted(body, room) = {
  let wanted = measure(body).width
  if wanted <= room { box(body) } else { box(text(size: room / wanted * 0.98em, body)) }
}
#let piece(body, room) = context fitted(body, room.to-absolute())
#let tall(body) = {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  body
}

// A note stands at the right margin, under its formula if there is no room beside it.
#let step-line(depth, tag, indent, under, formula, note, stays, is-roomy) = block(
  width: 100%, spacing: 0pt, sticky: stays, breakable: false,
  layout(size => {
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    let strut = box(height: 1em, baseline: 0.25em)
    let margin = box(width: 2.6em, text(fill: quiet, tag)) + h(indent + measure(under).width) + strut
    let note = if note != none { { set par(leading: 0.45em); aside(note) } }
    let room = if not is-roomy { size.width - depth * 1.4em.to-absolute() - measure(margin).width }
    let body = margin + if is-roomy { box(formula) } else { fitted(formula, room) }
    if note != none and is-roomy {
      body += h(1fr) + box(inset: (bottom: 0.25em), note)
    } else if note != none {
      let rest = room - measure(formula).width - 1.5em.to-absolute()
      let wanted = measure(note).width
      if wanted <= rest or rest >= size.width / 2.5 {
        body += h(1fr) + box(width: calc.min(wanted + 0.1pt, rest), inset: (bottom: 0.25em), align(right, note))
      } else {
        body = block(below: 0.35em, body) + align(right, block(width: 80%, above: 0pt, note))
      }
    }
    body = block(width: 100%, inset: (y: 0.24em), body)
    for _ in range(depth) {
      body = pad(left: 0.6em, block(stroke: (left: 0.5pt + luma(200)), inset: (left: 0.8em), body))
    }
    body
  }),
)

#let listing(body) = block(width: 100%, text(font: "DejaVu Sans Mono", size: 0.8em, body))
#let code(body) = text(font: "DejaVu Sans Mono", size: 0.82em, body)
#let picture(panels, caption) = block(width: 100%, breakable: false, spacing: 1.3em, {
  align(center, panels.map(panel => box(width: 49%, panel)).join(h(0.4em, weak: true)))
  pad(x: 1.5em, text(size: 0.9em, caption))
})
#let listed(shares, header, ..cells) = {
  set text(size: 0.9em)
  set par(justify: false)
  set table.cell(breakable: false)
  table(
    columns: shares, inset: (x: 0.4em, y: 0.45em),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.3pt + luma(210) }),
    table.header(..header.map(strong)), ..cells,
  )
}
#let contents() = {
  show link: set text(fill: black)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 1.2em)
  set text(size: 0.95em)
  outline(title: none, indent: 1em)
}

#let handout(title, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 22mm, y: 24mm), numbering: "1")
  set text(font: fonts, size: 10.5pt, lang: "en")
  set smartquote(enabled: false)
  set par(spacing: 0.9em)
  show link: set text(fill: tones.neutral)
  show heading.where(level: 1): set text(size: 15pt)
  show heading.where(level: 1): set block(above: 2em, below: 0.9em)
  show heading.where(level: 2): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 2em, below: 0.7em)
  block(below: 1.2em, text(size: 19pt, weight: "bold", title))
  body
}
