package mobeewire

// The payload that a buyer sends inside the gift wrap (PAY-4).

// DecodePayment reads a payment's JSON. A fault in it gives a *[ValidationError].
func (p Profile) DecodePayment(data []byte) (*Payment, error) {
	shape, err := p.payload("payment")
	if err != nil {
		return nil, err
	}
	value, findings := parseJSON(data)
	if findings != nil {
		return nil, errorOf(findings)
	}
	var reader shapeReader
	found := shape.read(&reader, value, "")
	if err := paymentError(reader); err != nil {
		return nil, err
	}
	return toStruct(shape.class, fieldsOf(found)).(*Payment), nil
}

// EncodePayment gives a payment as compact JSON. One that a writer must not emit gives a
// *[ValidationError].
func (p Profile) EncodePayment(payment *Payment) ([]byte, error) {
	shape, err := p.payload("payment")
	if err != nil {
		return nil, err
	}
	value := shape.write(fromStruct(payment))
	reader := shapeReader{holdsToWriters: true}
	shape.read(&reader, value, "")
	if err := paymentError(reader); err != nil {
		return nil, err
	}
	data := appendJSON(nil, value)
	if len(data) > maxJSONBytes {
		return nil, errorOf(tooLong())
	}
	return data, nil
}

func paymentError(reader shapeReader) error {
	return errorOf(reader.findings(RulePaymentShape, "The payment"))
}

func (p Profile) payload(name string) (*objectShape, error) {
	return entryOf(p, "payload", name, func(t *profileTable) map[string]*objectShape { return t.payloads })
}
