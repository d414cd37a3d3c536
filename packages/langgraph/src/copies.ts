const MESSAGE = Symbol.for('langchain.message')

/** Copies plain data and LangChain's messages. Any other object is left out, so that the copy is not `isSame`. */
export function copyOf(value: any): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(copyOf)
  if (value[MESSAGE] === true) return new value.constructor(copyOf(value.lc_kwargs))
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined
  const copy: Record<string, unknown> = {}
  for (const key of Object.keys(value)) copy[key] = copyOf(value[key])
  return copy
}

/** Whether a value has the classes, fields and order of `model`, which `copyOf` can copy. */
export function isSame(value: any, model: any): boolean {
  if (typeof model !== 'object' || model === null) return value === model
  if (typeof value !== 'object' || value === null) return false
  if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(model)) return false
  if (Array.isArray(model)) return value.length === model.length && model.every((item, n) => isSame(value[n], item))
  const keys = Object.keys(model)
  let n = 0
  for (const key in value) if (key !== keys[n++] || !isSame(value[key], model[key])) return false
  return n === keys.length
}
