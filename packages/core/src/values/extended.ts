/**
 * The same as `{ ...value, ...more }`, for code that runs once an event or message. On Node 20, a literal that starts
 * with a spread and then adds a key gets a hidden class of its own, which is slow to make and slows all that reads it.
 */
export function extended<Value extends object, More extends object>(value: Value, more: More): Value & More {
  return { __proto__: Object.prototype, ...value, ...more }
}
