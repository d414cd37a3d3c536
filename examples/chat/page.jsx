import { useChat } from '@ai-sdk/react'
import { getToolName, isToolUIPart } from 'ai'
import { createRoot } from 'react-dom/client'

const id = location.pathname.split('/').at(-1)
const api = `/api/chat/${id}`

function Part({ part }) {
  if (part.type === 'text' || part.type === 'reasoning') return <p className={part.type}>{part.text}</p>
  if (!isToolUIPart(part)) return null
  return (
    <code>
      {getToolName(part)} → {JSON.stringify(part.output) ?? '…'}
    </code>
  )
}

function Chat({ stored }) {
  const { messages, status, error, sendMessage, regenerate } = useChat({ id, messages: stored, resume: true })
  const isBusy = status === 'submitted' || status === 'streaming'
  // The `stop` of useChat would only disconnect. This ends the answer, and with it the stream of every tab.
  const stop = () => void fetch(`${api}/stream`, { method: 'DELETE' })

  return (
    <>
      <main data-status={status}>
        <div>
          {messages.length === 0 && <p className="reasoning">Send a message, then reload while the answer streams.</p>}
          {messages.map((message) => (
            <article key={message.id} className={message.role}>
              {message.parts.map((part, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: parts have no ids, and keep their places
                <Part key={index} part={part} />
              ))}
            </article>
          ))}
          {error && (
            <p role="alert">
              {error.message} <a href={location.href}>Reload</a>
            </p>
          )}
        </div>
      </main>
      <form action={(form) => void sendMessage({ text: form.get('text') })}>
        <input name="text" aria-label="Message" placeholder="Message" autoComplete="off" required />
        <button type="submit" disabled={isBusy}>
          Send
        </button>
        <button type="button" disabled={!isBusy} onClick={stop}>
          Stop
        </button>
        <button type="button" disabled={isBusy || messages.length === 0} onClick={() => void regenerate()}>
          Regenerate
        </button>
      </form>
    </>
  )
}

const response = await fetch(`${api}/messages`)
createRoot(document.getElementById('root')).render(
  response.ok ? <Chat stored={await response.json()} /> : <p role="alert">The chat could not be loaded.</p>,
)
