export type Child = Node | string | false | undefined

/** Strings become text nodes. The page has no other way to show stored text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: Child[]) {
  const created = document.createElement(tag)
  if (className) created.className = className
  created.append(...children.filter((child) => child !== false && child !== undefined))
  return created
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(element('button', className, ...children), { type: 'button', onclick: onClick })
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found
}

/** Runs `draw` once in the next frame, however often it is asked for. */
export function perFrame(draw: () => void): () => void {
  let isAsked = false
  return () => {
    if (isAsked) return
    isAsked = true
    requestAnimationFrame(() => {
      isAsked = false
      draw()
    })
  }
}

const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat(undefined, options)
  return (epochMs: number) => (Number.isNaN(new Date(epochMs).getTime()) ? String(epochMs) : format.format(epochMs))
}

export const timeOf = formatter({ timeStyle: 'medium' })
export const dateOf = formatter({ dateStyle: 'medium', timeStyle: 'medium' })
export const dayOf = formatter({ month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
