/**
 * A path that opens its file, and leaves the row around it as it is.
 * @param {{ path: string, label?: string, openFile(path: string): void }} props
 */
export function FileLink({ path, label = path, openFile }) {
  return (
    <button
      type="button"
      className="hashline-link"
      title={path}
      onClick={event => {
        event.stopPropagation()
        openFile(path)
      }}
      onKeyDown={event => ['Enter', ' '].includes(event.key) && event.stopPropagation()}
    >
      {label}
    </button>
  )
}
