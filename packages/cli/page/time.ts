const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat(undefined, options)
  return (epochMs: number) => (Number.isNaN(new Date(epochMs).getTime()) ? String(epochMs) : format.format(epochMs))
}

export const dateOf = formatter({ dateStyle: 'medium', timeStyle: 'medium' })
export const dayOf = formatter({ month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
