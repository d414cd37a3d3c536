/**
 * The one rule of privacy: `serverOnly` is private at the top level of an event, descriptor, message or part, and
 * directly inside its `metadata`. Deeper in a payload it means nothing. Gives the same object if nothing is private.
 * @example
 * console.log(publicEvent({ type: 'NOTE', serverOnly: { cost: 2 } })) // { type: 'NOTE' }
 */
export function withoutServerOnly<Value extends object>(value: Value): Value {
  const shown = withoutKey(value)
  const { metadata } = shown as { metadata?: unknown }
  if (typeof metadata !== 'object' || metadata === null) return shown
  const shownMetadata = withoutKey(metadata)
  return shownMetadata === metadata ? shown : { ...shown, metadata: shownMetadata }
}

function withoutKey<Value extends object>(value: Value): Value {
  if (!Object.hasOwn(value, 'serverOnly')) return value
  const { serverOnly, ...rest } = value as { serverOnly?: unknown }
  return rest as Value
}
