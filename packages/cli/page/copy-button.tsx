import { useState } from 'preact/hooks'

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState<string>()
  const report = (words: string) => {
    setOutcome(words)
    setTimeout(() => setOutcome(undefined), 1500)
  }
  const copy = () =>
    void navigator.clipboard.writeText(text()).then(
      () => report('Copied'),
      () => report('Not allowed'),
    )
  return (
    <button type="button" class="copy" aria-live="polite" onClick={copy}>
      {outcome ?? label}
    </button>
  )
}
