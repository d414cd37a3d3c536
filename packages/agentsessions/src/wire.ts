import { type DescField, type DescMessage, ScalarType } from '@bufbuild/protobuf'
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire'

const MAX_DEPTH = 100

/** What a field number may hold: a scalar, or a message with fields of its own. */
type Shape = ScalarType | ((fieldNumber: number) => Shape | undefined)

function shapeOfMessage({ fields }: DescMessage): Shape {
  return (fieldNumber) => {
    const field = fields.find(({ number }) => number === fieldNumber)
    if (field?.fieldKind !== 'map') return field && shapeOfValue(field)
    return (half) => (half === 1 ? field.mapKey : half === 2 ? shapeOfValue(field) : undefined)
  }
}

function shapeOfValue({ message, scalar }: DescField): Shape {
  return message ? shapeOfMessage(message) : (scalar ?? ScalarType.INT32)
}

function wireTypeOf(shape: Shape): WireType {
  if (shape === ScalarType.DOUBLE) return WireType.Bit64
  const hasLength = typeof shape === 'function' || shape === ScalarType.STRING || shape === ScalarType.BYTES
  return hasLength ? WireType.LengthDelimited : WireType.Varint
}

/**
 * Whether the bytes hold a field that the schema lacks, or one with the wrong wire type. The decoder would drop or misread
 * these, and the hash would not cover them. Throws if the bytes are not protobuf.
 */
export function hasUnknownField(schema: DescMessage, bytes: Uint8Array): boolean {
  return visit(shapeOfMessage(schema), bytes, 1)
}

function visit(message: Shape, bytes: Uint8Array, depth: number): boolean {
  if (depth > MAX_DEPTH) throw new RangeError('Nested too deeply')
  let isFound = false
  for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) {
    const [fieldNumber, wireType] = reader.tag()
    const shape = (message as Exclude<Shape, ScalarType>)(fieldNumber)
    if (shape === undefined || wireTypeOf(shape) !== wireType) {
      isFound = true
      reader.skip(wireType, fieldNumber)
    } else if (typeof shape === 'function') isFound = visit(shape, reader.bytes(), depth + 1) || isFound
    else if (shape === ScalarType.STRING) reader.string(true)
    else reader.skip(wireType, fieldNumber)
  }
  return isFound
}
