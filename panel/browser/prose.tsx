/** Keeps a line from breaking inside a name such as `hub-x7k2p`, unless the name fills the line. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/(\S+-\S+)/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <span key={index} class="word">
            {part}
          </span>
        ),
      )}
    </>
  );
}
