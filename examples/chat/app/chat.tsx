'use client'

import { useJournalChat } from '@journal/ai-sdk/react'
import { convertFileListToFileUIParts, type FileUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai'
import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import { type ChatMessage, Message } from './message'

interface Draft {
  text: string
  files: FileUIPart[]
  /** The message that is being edited. */
  messageId?: string
}

const EMPTY: Draft = { text: '', files: [] }

export function Chat({ id }: { id: string }) {
  const chat = useJournalChat<ChatMessage>({
    id,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  })
  const [draft, setDraft] = useState(EMPTY)
  const box = useRef<HTMLTextAreaElement>(null)
  const picker = useRef<HTMLInputElement>(null)
  const isBusy = chat.status === 'submitted' || chat.status === 'streaming'
  // An unsent message and a failed answer have buttons of their own. This is for an edit, a regeneration or a decision.
  const hasFailedAnswer = ['failed', 'interrupted'].includes(chat.messages.at(-1)?.metadata?.cutOff ?? '')
  const canRetry = chat.status === 'error' && chat.unsent.length === 0 && !hasFailedAnswer

  useEffect(() => box.current?.focus(), [chat.isLoading])

  function edit({ id: messageId, parts }: ChatMessage) {
    const text = parts.find((part) => part.type === 'text')?.text ?? ''
    setDraft({ text, files: parts.filter((part) => part.type === 'file'), messageId })
    box.current?.focus()
  }

  async function attach(input: HTMLInputElement) {
    const files = await convertFileListToFileUIParts(input.files ?? undefined)
    setDraft((old) => ({ ...old, files: [...old.files, ...files] }))
    input.value = ''
  }

  function send() {
    if (isBusy || (!draft.text.trim() && draft.files.length === 0)) return
    // Another tab may have taken the edited message away.
    const messageId = chat.messages.find((message) => message.id === draft.messageId)?.id
    void chat.sendMessage({ ...draft, messageId })
    setDraft(EMPTY)
    box.current?.focus()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape' && draft.messageId) setDraft(EMPTY)
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    send()
  }

  return (
    <main data-status={chat.isLoading ? 'loading' : chat.status}>
      <section aria-label="Conversation" tabIndex={0}>
        <div>
          {chat.hasEarlier && (
            <button type="button" onClick={() => void chat.loadEarlier()}>
              Earlier messages
            </button>
          )}
          {!chat.isLoading && !chat.error && chat.messages.length === 0 && (
            <p className="reasoning">Send a message and open this page in a second tab, or ask to book a table.</p>
          )}
          {chat.messages.map((message) => (
            <Message key={message.id} chat={chat} message={message} isBusy={isBusy} onEdit={() => edit(message)} />
          ))}
          {chat.error && <p role="alert">{chat.error.message}</p>}
          {canRetry && (
            <button type="button" onClick={() => void chat.retry()}>
              Retry
            </button>
          )}
        </div>
      </section>
      <div className="composer">
        <textarea
          ref={box}
          aria-label="Message"
          placeholder="Message"
          disabled={chat.isLoading}
          value={draft.text}
          onChange={({ target }) => setDraft({ ...draft, text: target.value })}
          onKeyDown={onKeyDown}
        />
        <input ref={picker} type="file" multiple hidden onChange={({ target }) => void attach(target)} />
        <button type="button" onClick={() => picker.current?.click()}>
          Attach
        </button>
        <span>{draft.files.map(({ filename }) => filename).join(', ')}</span>
        {(draft.messageId || draft.files.length > 0) && (
          <button type="button" onClick={() => setDraft(EMPTY)}>
            Cancel
          </button>
        )}
        <button type="button" className="primary" onClick={isBusy ? () => void chat.stop() : send}>
          {isBusy ? 'Stop' : 'Send'}
        </button>
      </div>
    </main>
  )
}
