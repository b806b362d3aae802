import { type ComponentProps, type ReactNode, useId } from "react";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  /** The same option on the command line, by which an error's next step names it. */
  flag?: string;
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

function Field({ label, hint, flag, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>
        {label} {flag && <code className="muted">{flag}</code>}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

type Edited<Tag extends "input" | "textarea" | "select"> = Omit<FieldProps, "children"> &
  Omit<ComponentProps<Tag>, "onChange"> & { onChange: (value: string) => void };

export function TextField({ label, hint, flag, onChange, ...rest }: Edited<"input">): ReactNode {
  return (
    <Field label={label} hint={hint} flag={flag}>
      {(control) => (
        <input autoComplete="off" {...control} {...rest} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

export function TextArea({ label, hint, flag, onChange, ...rest }: Edited<"textarea">): ReactNode {
  return (
    <Field label={label} hint={hint} flag={flag}>
      {(control) => <textarea {...control} {...rest} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

export function Select({ label, hint, flag, onChange, ...rest }: Edited<"select">): ReactNode {
  return (
    <Field label={label} hint={hint} flag={flag}>
      {(control) => <select {...control} {...rest} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

interface CheckProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Check({ checked, onChange, children }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
    </label>
  );
}

export function Form({ onSubmit, ...rest }: ComponentProps<"form"> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      className="stack"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

export function Button({
  look = "",
  ...rest
}: ComponentProps<"button"> & { look?: "primary" | "quiet" | "" }): ReactNode {
  return <button type="button" className={`button ${look}`} {...rest} />;
}

/** A bare name is a person's. */
export const asSpec = (name: string, channel = "human"): string =>
  name.includes(":") ? name.trim() : `${channel}:${name.trim()}`;

export function FileField({
  onChange,
  ...field
}: Omit<FieldProps, "children"> & { onChange: (file?: File) => void }): ReactNode {
  return (
    <Field {...field}>
      {(control) => <input type="file" {...control} onChange={({ target }) => onChange(target.files?.[0])} />}
    </Field>
  );
}
