/** A longer filter is cut to this. */
export const LONGEST_FILTER = 500

/**
 * Finds what was typed, in any case. A space stands for any white space, since the page wraps lines, and after JSON's
 * punctuation also for none, since the page indents it.
 */
export function patternOf(filter: string, flags = ''): RegExp | undefined {
  const words = filter.slice(0, LONGEST_FILTER).match(/\S+/g)
  if (!words) return undefined
  const source = words.map((word, index) => {
    const gap = /[:,[{]$/.test(words[index - 1] ?? '') || /^[\]}]/.test(word) ? '\\s*' : '\\s+'
    return (index === 0 ? '' : gap) + word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  })
  return new RegExp(source.join(''), `iu${flags}`)
}
