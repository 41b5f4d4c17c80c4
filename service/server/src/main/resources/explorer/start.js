// With no validator, the page sends nothing to any other host.
SwaggerUIBundle({ url: "/openapi.yaml", dom_id: "#explorer", validatorUrl: null, deepLinking: true });
