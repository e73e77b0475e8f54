export type Fields = Record<string, string>;

/** The trimmed text of each named field. */
export function fieldsOf(form: HTMLFormElement): Fields {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
}

/** A form's submit handler. What it sends comes from the fields, so it is what the page shows. */
export function submitted(handle: (fields: Fields, form: HTMLFormElement) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    handle(fieldsOf(form), form);
  };
}

export function numberIn(field: string | undefined): number | undefined {
  return field ? Number(field) : undefined;
}
