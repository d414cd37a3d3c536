import { Buffer, isUtf8 } from 'node:buffer'
import { JsonPlusSerializer, type SerializerProtocol } from '@langchain/langgraph-checkpoint'
import { ListCache } from './list-cache.js'
import type { Serialized, Value } from './stored/events.js'
import type { Reader } from './stored/reader.js'

/** Turns values into text and back with a saver's `serde`. */
export class Serializer {
  readonly #saver: { readonly serde: SerializerProtocol }
  readonly #lists: ListCache

  constructor(saver: { readonly serde: SerializerProtocol }, cacheBytes: number) {
    this.#saver = saver
    this.#lists = new ListCache(cacheBytes)
  }

  async dump(value: unknown): Promise<Serialized> {
    const { serde } = this.#saver
    const listText = isStock(serde) && Array.isArray(value) && this.#lists.dump(serde, value)
    if (listText) return { text: await listText }
    const [type, data] = await serde.dumpsTyped(value)
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength)
    const named = type === 'json' ? {} : { type }
    return isUtf8(bytes)
      ? { ...named, text: bytes.toString() }
      : { ...named, base64: true, text: bytes.toString('base64') }
  }

  async load(reader: Reader, value: Value): Promise<any> {
    const { serde } = this.#saver
    const { type = 'json', base64, text } = await reader.value(value)
    if (isStock(serde) && type === 'json' && text.startsWith('[{')) return this.#lists.load(serde, text)
    return serde.loadsTyped(type, new Uint8Array(Buffer.from(text, base64 ? 'base64' : 'utf8')))
  }
}

/** Only of LangGraph's own is it known that a list's text is its items' texts. */
function isStock(serde: SerializerProtocol): boolean {
  return serde.constructor === JsonPlusSerializer
}
