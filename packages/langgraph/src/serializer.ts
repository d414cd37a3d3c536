import { Buffer, isUtf8 } from 'node:buffer'
import type { SerializerProtocol } from '@langchain/langgraph-checkpoint'
import type { Serialized, Value } from './stored/events.js'
import type { Reader } from './stored/reader.js'

export async function serialize(serde: SerializerProtocol, value: unknown): Promise<Serialized> {
  const [type, data] = await serde.dumpsTyped(value)
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength)
  const named = type === 'json' ? {} : { type }
  return isUtf8(bytes)
    ? { ...named, text: bytes.toString() }
    : { ...named, base64: true, text: bytes.toString('base64') }
}

export async function deserialize(serde: SerializerProtocol, reader: Reader, value: Value): Promise<any> {
  const { type = 'json', base64, text } = await reader.value(value)
  return serde.loadsTyped(type, new Uint8Array(Buffer.from(text, base64 ? 'base64' : 'utf8')))
}
