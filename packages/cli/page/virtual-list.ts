import { element, perFrame } from './dom.js'

const MARGIN_PX = 200
const MOST_PASSES = 6

export interface ListOptions<Item> {
  /** The height of a row that has not been seen yet. */
  readonly estimatePx: number
  readonly render: (item: Item) => HTMLElement
  /** A row is drawn again when this changes. Default: the item. */
  readonly identify?: (item: Item) => unknown
}

/** A scrolling list of rows of any height, of which only those in view exist. */
export class VirtualList<Item> {
  readonly #viewport: HTMLElement
  readonly #options: ListOptions<Item>
  readonly #rows = element('div', 'rows')
  readonly #sheet = element('div', 'sheet', this.#rows)
  #items: readonly Item[] = []
  /** By index; 0 until measured. */
  #heights = new Float32Array(0)
  #mounted = new Map<unknown, HTMLElement>()
  #staysAtEnd = false
  #followsEnd = false

  constructor(viewport: HTMLElement, options: ListOptions<Item>) {
    this.#viewport = viewport
    this.#options = options
    viewport.classList.add('list')
    viewport.append(this.#sheet)
    const layOut = perFrame(() => this.#layOut())
    viewport.addEventListener('scroll', () => {
      const { scrollHeight, scrollTop, clientHeight } = viewport
      if (clientHeight > 0) this.#staysAtEnd = this.#followsEnd && scrollHeight - scrollTop - clientHeight < 4
      layOut()
    })
    // A row that is opened should grow downwards, and not slide away from the pointer.
    viewport.addEventListener('click', ({ target }) => {
      if ((target as Element).closest('summary, .more')) this.#staysAtEnd = false
    })
    const observer = new ResizeObserver(layOut)
    for (const observed of [viewport, this.#rows]) observer.observe(observed)
  }

  /** With `toEnd` it scrolls to the end, and stays there as rows come for as long as the reader does. */
  show(items: readonly Item[], toEnd = false): void {
    this.#items = items
    if (toEnd) this.#staysAtEnd = this.#followsEnd = true
    if (items.length > this.#heights.length) {
      const grown = new Float32Array(items.length * 2)
      grown.set(this.#heights)
      this.#heights = grown
    }
    this.#layOut()
  }

  scrollTo(index: number): void {
    this.#staysAtEnd = false
    this.#viewport.scrollTop = this.#offsetOf(index) - this.#viewport.clientHeight / 3
    this.#layOut()
  }

  /** Draws a row again whose item has changed in place. */
  redraw(identity: unknown): void {
    if (this.#mounted.delete(identity)) this.#layOut()
  }

  /** Forgets the drawn rows and their heights. */
  clear(): void {
    this.#mounted.clear()
    this.#heights.fill(0)
  }

  #layOut(): void {
    const viewport = this.#viewport
    const { clientHeight } = viewport
    if (clientHeight === 0) return
    // Measuring corrects the estimates, so the row at the top is held in place while the others move.
    const anchor = this.#indexAt(viewport.scrollTop)
    const intoAnchor = viewport.scrollTop - this.#offsetOf(anchor)
    for (let pass = 0; ; pass++) {
      const total = this.#offsetOf(this.#items.length)
      const wanted = this.#staysAtEnd ? Infinity : this.#offsetOf(anchor) + intoAnchor
      const top = Math.max(0, Math.min(wanted, total - clientHeight))
      const first = this.#indexAt(top - MARGIN_PX)
      const rows = this.#mount(first, this.#indexAt(top + clientHeight + MARGIN_PX) + 1)
      this.#sheet.style.height = `${total}px`
      this.#rows.style.top = `${this.#offsetOf(first)}px`
      if (Math.abs(viewport.scrollTop - top) >= 1) viewport.scrollTop = top
      let hasChanged = false
      for (const [index, { offsetHeight }] of rows.entries()) {
        hasChanged ||= offsetHeight !== this.#heightOf(first + index)
        this.#heights[first + index] = offsetHeight
      }
      if (!hasChanged || pass === MOST_PASSES) return
    }
  }

  /** Leaves rows that stay where they are, with their focus and selection. */
  #mount(first: number, end: number): HTMLElement[] {
    const { render, identify = (item: Item) => item } = this.#options
    const before = this.#mounted
    this.#mounted = new Map(
      this.#items.slice(first, end).map((item) => [identify(item), before.get(identify(item)) ?? render(item)]),
    )
    const rows = [...this.#mounted.values()]
    for (const old of Array.from(this.#rows.children)) if (!rows.includes(old as HTMLElement)) old.remove()
    for (const [index, row] of rows.entries()) {
      const there = this.#rows.children[index] ?? null
      if (there !== row) this.#rows.insertBefore(row, there)
    }
    return rows
  }

  #heightOf(index: number): number {
    return this.#heights[index] || this.#options.estimatePx
  }

  #offsetOf(index: number): number {
    let offset = 0
    for (let at = 0; at < index; at++) offset += this.#heightOf(at)
    return offset
  }

  #indexAt(offset: number): number {
    let index = 0
    while (index < this.#items.length - 1 && (offset -= this.#heightOf(index)) >= 0) index++
    return index
  }
}
