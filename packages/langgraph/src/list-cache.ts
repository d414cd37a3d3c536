import type { SerializerProtocol } from '@langchain/langgraph-checkpoint'
import { LRUCache } from 'lru-cache'
import { copyOf, isSame } from './copies.js'

/** An item of a list as it is stored, and as it was loaded. No caller gets `loaded` itself. */
interface Item {
  readonly text: string
  readonly loaded: object
}

/** What an item's objects take, beside its text twice over. */
const ITEM_BYTES = 1000

const decoder = new TextDecoder()

/**
 * Spares LangGraph's serializer the items of a list that it has met before, which in a long chat is most of a turn's
 * work. A load gives copies of the items that it knows, and a save takes their text while they are unchanged.
 */
export class ListCache {
  readonly #items: LRUCache<string, Item>
  readonly #origins = new WeakMap<object, Item>()

  constructor(maxBytes: number) {
    this.#items = new LRUCache({ maxSize: maxBytes, sizeCalculation: ({ text }) => 4 * text.length + ITEM_BYTES })
  }

  /** Gives nothing if it cannot help. Like the serializer, it reads the list before it returns. */
  dump(serde: SerializerProtocol, list: unknown[]): Promise<string> | undefined {
    const runs: (string | unknown[])[] = []
    for (const value of list) {
      const origin = this.#origins.get(value as object)
      const last = runs.at(-1)
      if (origin && isSame(value, origin.loaded)) runs.push(origin.text)
      else if (Array.isArray(last)) last.push(value)
      else runs.push([value])
    }
    if (runs.every(Array.isArray)) return undefined
    const dumpRun = async (run: unknown[]) =>
      decoder.decode((await serde.dumpsTyped(run))[1]).replace(/^\[(.*)\]$/s, '$1')
    const pending = runs.flatMap((run, n) =>
      typeof run === 'string' ? [] : dumpRun(run).then((text) => (runs[n] = text)),
    )
    return Promise.all(pending).then(() => {
      // Brackets around the joined text would have it copied once more.
      const texts = runs as string[]
      texts[0] = `[${texts[0]}`
      texts[texts.length - 1] += ']'
      return texts.join(',')
    })
  }

  async load(serde: SerializerProtocol, listText: string): Promise<unknown[]> {
    const texts = itemTextsOf(listText)
    const known = texts.map((text) => this.#items.get(text))
    const unknown = texts.filter((_, n) => !known[n])
    const fresh: unknown[] = unknown.length > 0 ? await serde.loadsTyped('json', `[${unknown.join(',')}]`) : []
    let next = 0
    return known.map((item, n) => {
      const loaded = item ? item.loaded : fresh[next++]
      const copy = copyOf(loaded)
      if (!item) {
        if (!copy || typeof copy !== 'object' || !isSame(copy, loaded)) return loaded
        // A slice would keep the whole list's text in memory.
        item = { text: structuredClone(texts[n]!), loaded: loaded as object }
        this.#items.set(item.text, item)
      }
      this.#origins.set(copy as object, item)
      return copy
    })
  }
}

/** Cuts the JSON of a list at its own commas, which is several times faster than parsing it. */
function itemTextsOf(json: string): string[] {
  const texts: string[] = []
  for (let at = 1, start = 1, depth = 0; at < json.length; at++) {
    const char = json[at]
    if (char === '"') at = endOfString(json, at)
    else if (char === '{' || char === '[') depth++
    else if (depth > 0 && (char === '}' || char === ']')) depth--
    else if (depth === 0 && (char === ',' || char === ']')) {
      texts.push(json.slice(start, at))
      start = at + 1
    }
  }
  return texts
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end > 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0
    while (json[end - backslashes - 1] === '\\') backslashes++
    if (backslashes % 2 === 0) return end
  }
  return json.length
}
